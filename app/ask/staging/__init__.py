"""Facts to one situation, by the public contract."""
