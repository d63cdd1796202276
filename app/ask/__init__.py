"""A typed question to a situation."""
