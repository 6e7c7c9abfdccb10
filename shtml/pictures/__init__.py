"""Trees of boxes, placed and drawn as text or SVG."""
