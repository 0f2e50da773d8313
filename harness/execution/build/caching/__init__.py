"""What is kept of builds from one run to the next."""
