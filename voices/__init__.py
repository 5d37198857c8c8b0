"""Dixit Companion's speech, in and out. It is handed phrases, and knows no rule of the game.

Importing it loads no speech library.
"""
