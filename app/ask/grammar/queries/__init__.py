"""The clause that asks, read as one query."""
