"""Test files mirror the modules they test."""
