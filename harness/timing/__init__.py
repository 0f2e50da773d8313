"""How long solutions take, and on what."""
