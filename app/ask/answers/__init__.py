"""The query put to the ruling."""
