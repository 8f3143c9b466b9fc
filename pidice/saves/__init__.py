"""The saved game, and the menu's answers so far."""
