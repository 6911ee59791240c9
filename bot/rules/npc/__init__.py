"""The GM's creatures, which fight by Pathfinder's rules."""
