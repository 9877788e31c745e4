"""Benchmarks; `./dev bench NAME` runs one."""
