"""From a statement, or from samples alone, to a spec.

`document/` turns a file into sections of sentences, `layout/` finds the lines of the input, `meaning/` turns sentences
into rules, and `drafting.py` holds all of that against the samples. Whatever no step accounts for is a *doubt*.
"""
