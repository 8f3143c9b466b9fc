"""Draws a board in colour, for sighted players."""
