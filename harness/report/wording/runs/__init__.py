"""A whole run in words and tables."""
