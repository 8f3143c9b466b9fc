"""Reads snakes and ladders from a typed list, a spreadsheet, JSON or a Python dictionary."""
