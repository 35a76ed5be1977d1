"""Differential testing: random kernels on the simulator and on the host (docs/testing.md)."""
