"""A spec from samples alone: the cheapest layout that fits them, and the rules that all of them obey."""
