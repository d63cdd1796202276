"""Benchmarks. `make bench` runs the service's; they are not installed."""
