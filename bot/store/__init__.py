"""One SQLite file. Every function here but those of `Database` is synchronous and runs on its thread."""
