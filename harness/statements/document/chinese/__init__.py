"""Chinese statements, put into the English that the other tables know."""
