"""The JSON contract: situations in, rulings and cards out."""
