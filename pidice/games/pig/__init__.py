"""Pig: roll as often as you dare, but a 1 loses all that you have not banked."""
