"""Seeded sources of cases for the built-in problems, and for specs. Imported as `harness.bundled.generators`."""
