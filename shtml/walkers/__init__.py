"""Walks over whole trees."""
