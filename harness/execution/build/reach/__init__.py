"""What a compiler, and the program that it builds, may read."""
