"""Pages and API for judges' notes."""
