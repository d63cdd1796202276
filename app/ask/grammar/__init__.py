"""Clauses to typed facts, and one query."""
