"""The words before the colon: when an effect can be activated, and what must be true."""
