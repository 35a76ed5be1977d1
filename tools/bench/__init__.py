"""The benchmark: our target beside upstream's R600 target (docs/performance.md)."""
