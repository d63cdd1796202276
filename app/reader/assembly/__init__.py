"""Passages as effects: their kind, zones, choices, gained effects and the players that they name."""
