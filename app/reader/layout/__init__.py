"""Cutting a text box into its effects."""
