"""Readers for the card files that judgecall can import."""
