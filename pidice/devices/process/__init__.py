"""Runs slow work in a child process, where it cannot hang or crash the box."""
