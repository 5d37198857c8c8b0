"""The addresses and the name at which phones reach this machine."""
