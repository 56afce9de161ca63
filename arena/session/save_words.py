"""`save` and `load` in play. They only tell a name from prose; the session does the work."""

from __future__ import annotations

import re

from arena.session.context import Context
from arena.session.game import Game, Request

UNNAMED = re.compile(r"((the|my|this|a) )?(game|progress)( now| please)?[.!]*|now|please", re.IGNORECASE)
SURELY_NAMED = re.compile(r"(game )?as (?P<bare>.+)|[\"“'](?P<quoted>.+)[\"”']", re.IGNORECASE)
PROSE = re.compile(
    r"(the|an?|my|our|your|his|her|their|its?|that|th[eo]se|this|some|all|both|another|up|him|them|us|me|"
    r"\w+sel(f|ves)|(every|some)(one|body)|face|lives|strength|energy|ammo|ammunition)[.!?,]*",
    re.IGNORECASE,
)
AND_QUIT = (
    r"save(?: (?P<argument>as .+?|(?:(?:the|my|this) )?(?:game|progress)))?"
    r"(?:,| ?&| and|,? (?:and )?then) (?:quit|exit|leave|stop)"
)
MOST_WORDS = 4


def _name(argument: str) -> str:
    if found := SURELY_NAMED.fullmatch(argument):
        return found["bare"] or found["quoted"]
    return "" if UNNAMED.fullmatch(argument) else argument


def is_name(context: Context, argument: str) -> bool:
    """ "save Pip" and "save the hostage" are deeds; "save before-grell" and "save as Pip" are not."""
    if _name(argument) != argument:
        return True
    words = argument.split()
    if PROSE.fullmatch(words[0]) or len(words) > MOST_WORDS:
        return False
    if re.search(r"[\d_/\\-]", words[0]) and words[0].lower() not in context.seen.fighters:
        return True
    mentions = context.mentions(argument)
    return not any(mention.start == 0 and mention.kind != "place" for mention in mentions)


def is_known(context: Context, argument: str) -> bool:
    """Whether it can only mean a save: "restore game" does, and "restore my health" does not."""
    return _name(argument) != argument or bool(context.saves.look_up(argument))


def is_save(context: Context, argument: str) -> bool:
    """ "load crossbow" is a deed, unless there is a save of that name."""
    if is_known(context, argument):
        return True
    plain = len(argument.split()) == 1 and is_name(context, argument)
    return plain and not context.read(f"shoot with {argument}").missing


def save_and_quit(game: Game, argument: str) -> None:
    game.request = Request("save", _name(argument), then_quit=True)


def save(game: Game, argument: str) -> None:
    game.request = Request("save", _name(argument))


def load(game: Game, argument: str) -> None:
    game.request = Request("load", _name(argument))
