"""Konami's notes and Q&A, fetched when a reader wants them and kept in SQL."""
