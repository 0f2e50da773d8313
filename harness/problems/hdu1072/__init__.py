"""HDU 1072, "Nightmare": leave a maze before a timer runs out."""
