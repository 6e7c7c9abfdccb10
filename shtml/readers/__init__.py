"""From text, bytes and other libraries' trees to tuples."""
