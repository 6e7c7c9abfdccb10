"""What HTML and XML say of names, elements and encodings; and files as input."""
