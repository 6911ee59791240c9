"""The private builder behind /pointbuy pathfinder, /boosts and /rollstats pathfinder."""
