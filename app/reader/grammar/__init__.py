"""How a rule is written, and how rules read a text. Nothing here knows the game."""
