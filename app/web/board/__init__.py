"""The drawn board: a situation built and played by taps."""
