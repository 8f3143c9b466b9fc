"""Draws a board with raised lines and braille, to be read by touch."""
