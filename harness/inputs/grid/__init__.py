"""The format of a grid of symbols."""
