"""From a source file to a program: languages as data, recipes for old code, and the cache."""
