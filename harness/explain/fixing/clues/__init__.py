"""Causes that need the builds or the time of the search for a fix, and so are not among the explainers."""
