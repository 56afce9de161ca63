"""What a line means between fights: one of the author's deeds, an idea of the player's, or a stock verb."""

from ai.reader.exploring.guesses import asks_aim, asks_term
from ai.reader.exploring.lines import clauses, corrections, match, spelled_out
from ai.reader.exploring.matches import FRUITLESS, LOOKS, WEIGHTY, Match

__all__ = [
    "FRUITLESS",
    "LOOKS",
    "WEIGHTY",
    "Match",
    "asks_aim",
    "asks_term",
    "clauses",
    "corrections",
    "match",
    "spelled_out",
]
