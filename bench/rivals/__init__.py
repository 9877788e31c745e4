"""Other solvers, which run in a Python environment of their own."""
