"""Building Pathfinder characters."""
