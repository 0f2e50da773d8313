"""From the text of a spec to its meaning."""
