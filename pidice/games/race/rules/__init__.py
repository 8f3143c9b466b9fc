"""The games themselves. Pure: the roll is always passed in."""
