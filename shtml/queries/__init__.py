"""CSS, XPath and SXML paths, and editing what they find."""
