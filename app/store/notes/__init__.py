"""Judges' notes: their text, history, search, corrections and files."""
