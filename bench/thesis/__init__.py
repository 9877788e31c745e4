"""The comparison of Lin's thesis (2023), with its settings."""
