"""Reproduction of the reported scores, and benchmarks."""
