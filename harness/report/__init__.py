"""Everything that shows a run. Each format is a function of the run record alone."""
