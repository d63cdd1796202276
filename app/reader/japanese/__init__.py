"""The Japanese text as a second witness."""
