"""A race along a track, such as Snakes and Ladders. Its boards are data."""
