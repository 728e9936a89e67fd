"""Readers of the training corpora, one module a corpus."""
