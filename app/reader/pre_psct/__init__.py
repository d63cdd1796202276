"""Texts from before Problem-Solving Card Text, which have no colon or semicolon to go by."""
