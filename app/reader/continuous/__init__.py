"""Continuous effects, and what an activated effect leaves in force."""
