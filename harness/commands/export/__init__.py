"""`harness export`."""
