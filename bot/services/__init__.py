"""One synchronous function per use case. Each takes a `Session`, checks rights, and says what happened."""
