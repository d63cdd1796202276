"""Permanent links to rulings, with their previews and copies."""
