"""The ways to tell whether a program did right on some cases."""
