"""Watching a function run: `trace` and `steps`."""
