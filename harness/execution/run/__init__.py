"""Running a program within limits, contained."""
