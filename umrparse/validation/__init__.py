"""Checks UMR files against the specification."""
