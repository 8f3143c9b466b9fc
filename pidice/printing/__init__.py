"""Draws boards, and writes boards and their rules as PDFs."""
