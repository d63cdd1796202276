"""Spanish, Portuguese, Japanese and Korean, put into the English words that the grammar reads."""
