"""What the two built-in problems share."""
