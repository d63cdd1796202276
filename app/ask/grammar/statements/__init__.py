"""Clauses that tell how things stand or what happened, as against the one that asks."""
