"""What an effect does as it resolves: its steps, and how they hang together."""
