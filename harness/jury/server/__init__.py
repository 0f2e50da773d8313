"""What runs inside a Python generator's interpreter.

That interpreter is the user's and may be older than ours, so these files use the standard library alone.
"""
