"""Card text held against a duel: which cards a phrase means, how much, and whether a condition holds."""
