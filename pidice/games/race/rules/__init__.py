"""The rules of a race. They use no clock, file or random source: every roll is passed in."""
