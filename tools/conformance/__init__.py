"""Runs piglit's OpenCL tests and the hard cases on the driver (docs/conformance.md)."""
