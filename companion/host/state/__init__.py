"""What the host remembers, as plain values."""
