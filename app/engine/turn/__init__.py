"""Time and the plays that start no chain: phases, summons, attacks and the Damage Step."""
