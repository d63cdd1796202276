"""Building a chain and resolving it."""
