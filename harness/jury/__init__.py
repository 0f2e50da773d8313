"""A user's generator, reference, validator and checker. A failure of one is never a solution's fault."""
