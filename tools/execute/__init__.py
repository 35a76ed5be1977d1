"""Runs execution tests: kernels with their inputs and results in one file (docs/testing.md)."""
