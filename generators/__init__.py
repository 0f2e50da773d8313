"""Seeded sources of cases for the built-in problems. Imported as `harness.bundled.generators`."""
