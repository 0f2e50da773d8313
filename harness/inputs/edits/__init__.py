"""Simpler inputs, found with no knowledge of their format: by editing their text, or the draws that made them."""
