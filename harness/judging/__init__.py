"""Running solutions on cases: tasks, the workers that do them, and the ledger of what they found."""
