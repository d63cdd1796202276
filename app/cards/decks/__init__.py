"""Deck lists, limit lists, and the check of a Tag team's two decks."""
