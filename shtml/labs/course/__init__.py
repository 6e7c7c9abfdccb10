"""The twelve labs. Each is written in the same form as an instructor's own."""
