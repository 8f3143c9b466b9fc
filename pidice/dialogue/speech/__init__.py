"""What the box can say, worked out ahead of play: for a voice, for a family, and for a replay."""
