"""2D and 3D rigs and poses."""
