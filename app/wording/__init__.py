"""Rulings and effects as sentences, in each language."""
