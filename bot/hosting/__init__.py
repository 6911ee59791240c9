"""Running the bot for real: starting, stopping, backups and diagnosis."""
