"""A stress tester for competitive programming. The Python API is in `harness.api`."""
