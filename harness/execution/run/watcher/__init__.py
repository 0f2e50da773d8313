"""The small process that starts and watches programs. It runs by file path, with only the standard library."""
