"""Terms to phrases, and phrases to clauses."""
