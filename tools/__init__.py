"""Checks for maintainers, run by the Makefile. They are not installed."""
