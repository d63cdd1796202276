"""The judgecall command."""
