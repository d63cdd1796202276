"""Noun phrases and amounts: which cards, how many, and the numbers that are read off them."""
