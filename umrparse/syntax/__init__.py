"""Sentences, words and Universal Dependencies."""
