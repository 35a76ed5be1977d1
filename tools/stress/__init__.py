"""Compiles random IR from llvm-stress."""
