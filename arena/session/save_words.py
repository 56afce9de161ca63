"""`save` and `load` in play. They only tell a name from prose; the console's loop does the errand."""

from __future__ import annotations

import re

from ai import reader
from arena.session.game import Errand, Game
from arena.session.scenes import for_reader

UNNAMED = re.compile(r"((the|my|this|a) )?(game|progress)( now| please)?[.!]*|now|please", re.IGNORECASE)
SURELY_NAMED = re.compile(r"(game )?as (?P<bare>.+)|[\"“'](?P<quoted>.+)[\"”']", re.IGNORECASE)
PROSE = re.compile(
    r"(the|an?|my|our|your|his|her|their|its?|that|th[eo]se|this|some|all|both|another|up|him|them|us|me|"
    r"\w+sel(f|ves)|(every|some)(one|body)|face|lives|strength|energy|ammo|ammunition)[.!?,]*",
    re.IGNORECASE,
)
MOST_WORDS = 4


def _name(argument: str) -> str:
    if found := SURELY_NAMED.fullmatch(argument):
        return found["bare"] or found["quoted"]
    return "" if UNNAMED.fullmatch(argument) else argument


def is_name(game: Game, argument: str) -> bool:
    """ "save Pip" and "save the hostage" are deeds; "save before-grell" and "save as Pip" are not."""
    if _name(argument) != argument:
        return True
    words = argument.split()
    if PROSE.fullmatch(words[0]) or len(words) > MOST_WORDS:
        return False
    if re.search(r"[\d_/\\-]", words[0]) and words[0].lower() not in game.fight.fighters:
        return True
    mentions = game.mentions(argument)
    return not any(mention.start == 0 and mention.kind != "place" for mention in mentions)


def is_save(game: Game, argument: str) -> bool:
    """ "load crossbow" is a deed, unless there is a save of that name."""
    if _name(argument) != argument or game.profile.saves.look_up(argument):
        return True
    plain = len(argument.split()) == 1 and is_name(game, argument)
    return plain and not reader.read(f"shoot with {argument}", for_reader(game.seen)).missing


def save(game: Game, argument: str) -> None:
    game.errand = Errand("save", _name(argument))


def load(game: Game, argument: str) -> None:
    game.errand = Errand("load", _name(argument))
