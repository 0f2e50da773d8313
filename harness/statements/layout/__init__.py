"""Which values stand on which lines: from a diagram, from prose, or from the samples."""
