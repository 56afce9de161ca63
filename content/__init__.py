"""Data only: encounters, heroes, lessons, adventures, rules, words and prose."""

from pathlib import Path

ROOT = Path(__file__).parent
