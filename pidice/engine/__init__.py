"""What a game is, and a session of playing one. Nothing here knows any particular game."""
