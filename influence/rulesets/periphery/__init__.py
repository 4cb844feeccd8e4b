"""Base and Periphery: points of influence in spheres, spent on weekly campaigns."""
