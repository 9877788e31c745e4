"""The parts of docs/performance.md."""
