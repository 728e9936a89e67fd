"""Readers and writers. Nothing here imports neural code."""
