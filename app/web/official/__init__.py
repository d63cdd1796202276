"""Konami's notes and Q&A beside our answers."""
