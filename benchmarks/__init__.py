"""Accuracy and speed measurements: `python -m benchmarks.NAME --corpora DIR`."""
