"""The phrases of conditions and of lasting effects, by topic."""
