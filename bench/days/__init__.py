"""Depots' whole days, made of the challenge's routes."""
