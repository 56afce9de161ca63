"""Dice, rolls, contests and their exact odds. It knows nothing of fighters."""
