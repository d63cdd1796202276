"""An attack, from its declaration to the end of its Damage Step."""
