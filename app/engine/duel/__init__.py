"""The duel as a value: its cards, its clock and its history."""
