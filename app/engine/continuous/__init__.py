"""Continuous effects, worked out in a fixed order, and what they allow and forbid."""
