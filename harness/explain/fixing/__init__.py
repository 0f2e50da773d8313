"""Finding the faulty line of a solution, and a small fix that has been checked. `mender.py` has the steps."""
