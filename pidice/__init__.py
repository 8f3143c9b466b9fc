"""A talking electronic die for real board games."""

__version__ = "2.0.0"
