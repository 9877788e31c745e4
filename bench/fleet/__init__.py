"""Fleets that must serve every stop, beside other solvers."""
