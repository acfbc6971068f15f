"""Meshes, their weights and skinning."""
