"""The rules of every game: pure functions over frozen models, with dice passed in."""
