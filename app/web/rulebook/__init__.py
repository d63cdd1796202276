"""The rule book: every rule with its sources and live examples."""
