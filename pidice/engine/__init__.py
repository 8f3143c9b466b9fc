"""The running game: its record, the table that it is on, and the way that it is played."""
