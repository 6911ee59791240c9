"""Each game's private builder."""
