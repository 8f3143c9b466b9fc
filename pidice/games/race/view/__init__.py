"""What the screen shows of a race."""
