"""The vocabulary that the reader writes and the engine judges."""
