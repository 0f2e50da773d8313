"""A layout from words that no grammar reads: they give the values in order, and the samples break the lines."""
