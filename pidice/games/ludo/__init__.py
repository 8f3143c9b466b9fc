"""Ludo: the box keeps the turns, and leaves the pegs to the players."""
