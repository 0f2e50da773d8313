"""Keeping programs loaded, to run many small cases for one round trip. Such a run only screens."""
