"""Building Rise characters."""
