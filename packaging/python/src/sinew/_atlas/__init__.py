"""The per-joint texture atlas."""
