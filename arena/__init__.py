"""Villain Arena: a terminal game master for four tabletop combat systems."""
