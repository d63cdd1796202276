"""Signing in, and pages for judges' accounts."""
