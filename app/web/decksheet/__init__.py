"""The deck sheet: what one deck can use in each Damage Step window."""
