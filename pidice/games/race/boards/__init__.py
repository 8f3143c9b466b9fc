"""The board file, and the boards that this box has."""
