"""From the states that a situation leads to, the parts of its ruling."""
