"""Yatzy as Denmark and Norway play it: five dice, three throws and fifteen rows."""
