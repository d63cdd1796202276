"""The state of a duel, and what can be read off it. Its modules call one another, as card texts do."""
