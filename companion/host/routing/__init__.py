"""Hands each thing that is heard to the part of the host that it is for."""
