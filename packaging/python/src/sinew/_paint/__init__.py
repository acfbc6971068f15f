"""Brushes, picking and texture upkeep."""
