"""Scheme: its `Language`, its top level, the record of a run, and advice for beginners."""
