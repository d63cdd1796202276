"""Rulings in Discord, through its interactions endpoint."""
