"""Whether a board makes sense, and can always be won."""
