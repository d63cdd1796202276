"""Doing what a cost or an effect says, step by step: for real, or as a dry run."""
