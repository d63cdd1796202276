"""The one way in which a duel changes: propose, screen, replace, commit."""
