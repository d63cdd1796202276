"""Judges' accounts and the secrets that prove who is asking."""
