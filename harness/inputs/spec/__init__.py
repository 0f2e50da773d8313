"""Input specs. `language/` reads a spec, `values/` reads and checks inputs by it, and `making/` makes them."""
