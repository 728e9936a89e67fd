"""Recipes for the shipped models. Not part of the wheel."""
