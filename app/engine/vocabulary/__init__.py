"""Which facts of a reading the engine applies. Any other puts what it belongs to in doubt."""
