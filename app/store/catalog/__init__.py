"""The card catalog: imported a generation at a time, and served from a local copy."""
