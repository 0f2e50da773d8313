"""Simpler inputs, found with no knowledge of their format."""
