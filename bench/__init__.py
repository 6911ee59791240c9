"""The benchmark: `python -m bench`. docs/performance.md gives the method."""
