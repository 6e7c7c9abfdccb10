"""Repairing a recipe."""
