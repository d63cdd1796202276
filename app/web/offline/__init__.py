"""What works with no signal: the service worker, and every card in one file."""
