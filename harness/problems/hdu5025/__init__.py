"""HDU 5025, "Saving Tang Monk": collect keys in order, past snakes."""
