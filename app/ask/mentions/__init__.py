"""Which words name cards, and how surely."""
