"""Card text to effects."""
