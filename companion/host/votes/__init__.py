"""Votes that are given by voice: reports, numbers and corrections."""
