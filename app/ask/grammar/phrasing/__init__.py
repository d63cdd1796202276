"""Terms to phrases: nouns with all that is said of them, and times."""
