"""What is wrong with a board or a typed file, and how to fix it, in each language."""
