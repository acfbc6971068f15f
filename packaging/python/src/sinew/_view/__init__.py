"""Cameras, the rasteriser, the weight overlay and volumes."""
