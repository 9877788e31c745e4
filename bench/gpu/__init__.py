"""Builds on a GPU host with no package access, and checks CUDA against the CPU."""
