"""Events, and the changes that they make to the state."""
