"""One input as columns of values: reading it, writing it, and checking its rules."""
