"""Two cards, everything: each effect of one against each of the other."""
