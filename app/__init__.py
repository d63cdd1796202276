"""judgecall: a Yu-Gi-Oh! rulings assistant."""
