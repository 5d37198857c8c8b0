"""What the narrator says of its own accord."""
