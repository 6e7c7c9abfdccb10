"""The changes that turn one tree into another."""
