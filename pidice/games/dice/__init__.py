"""Just a die, for any game that the box does not know."""
