"""Everything that shows a run. Each format is a function of the run record alone.

`wording/` decides what is said. `terminal/`, `page/`, `markdown.py` and `junit.py` decide how it looks, and each makes
users' text safe in its own way. `store.py` writes them into the run's folder.
"""
