"""Tasks on a Dask cluster. To the rest of the harness it is one more executor, and a builder that builds elsewhere.

On the client, `opening` opens the problem and `dispatch` sends the tasks, to the workers that `roster` picks. In each
Dask worker, an `outpost` keeps a mirror of the client's files, which come in `parcels`, and one `lane` process for each
thread. A lane stands where a local run's forked worker does. `wire` has what they say to each other.

The scheduler holds only bytes, so it needs no harness.
"""
