"""What the box says in a race."""
