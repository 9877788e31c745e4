"""Drives the real programs from Python, for the tests and the benchmarks."""
