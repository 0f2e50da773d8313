"""The shapes that break solutions, on any problem. They know nothing of specs: `generators/spec/` applies them."""
