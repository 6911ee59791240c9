"""What is kept about one member, in every server: showing it to them, and erasing it."""
