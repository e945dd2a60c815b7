"""Benchmarks against peers. `make bench` runs them; docs/performance.md has the figures."""
