"""One finding in words."""
