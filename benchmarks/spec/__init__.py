"""What the search finds from a spec alone, and how fast it makes inputs."""
