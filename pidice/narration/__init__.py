"""What the box says: sentences and sounds, from the catalogues for each language."""
