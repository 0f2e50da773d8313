"""Reading a clause by its cue and its vocabulary, in whatever order its words come."""
