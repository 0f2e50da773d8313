"""What inputs look like: cases, their formats, and the framings that join them."""
