"""Plays sound: the sound effects, the mixer, the sound card, and the `Speaker` that uses them."""
