"""The pages that take a question and show its answer."""
