"""Clauses that tell of a play: an activation, a summon, an attack, or something done to a card."""
