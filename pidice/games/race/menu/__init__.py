"""The menu's items for a race: corrections, lessons and house rules."""
