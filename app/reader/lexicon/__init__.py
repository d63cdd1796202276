"""One word list for each idea of the game, for every part of the grammar."""
