"""Konami's notes and Q&A, as YGOResources publishes them: their shapes, addresses and fixed formulas."""
