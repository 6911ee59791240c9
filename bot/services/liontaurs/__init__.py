"""Building Labyrinths & Liontaurs characters."""
