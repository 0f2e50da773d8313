"""Where cases come from, and the order in which a run tries them."""
