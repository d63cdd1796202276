"""A text box cut into sentences, and those grouped into one passage for each effect."""
