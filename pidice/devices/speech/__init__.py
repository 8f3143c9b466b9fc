"""Turns sentences into samples: the built-in and natural voices, and their stored clips."""
