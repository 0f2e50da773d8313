"""The search for failures. It names no problem and prints nothing."""
