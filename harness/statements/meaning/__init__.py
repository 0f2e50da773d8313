"""From sentences to rules, and to what they say of the output."""
