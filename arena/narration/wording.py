"""What can be picked out of the player's own line, and said back to them."""

import re
from collections.abc import Iterator
from textwrap import shorten

from arena.engine.state.steps import Wording
from arena.narration import grammar
from arena.narration.grammar import Noun

LONGEST_SPEECH = 160
TURNED = {"i am": "you are", "i was": "you were", "i'm": "you are", "i": "you", "me": "you", "my": "your"}
TURNED |= {"mine": "yours", "myself": "yourself"}

_SPOT = re.compile(
    r"\b(?:(?:in|on|at|across|over|to|for) (?:the|his|her|its|their)|\w+'s|his|her|its|their) "
    r"((?:head|face|jaw|nose|eye|throat|neck|chest|gut|stomach|belly|rib|shoulder|arm|wrist|leg|knee|shin"
    r"|ankle|foot|wing|tail|heart)s?)\b(?! off| out)",
    re.IGNORECASE,
)
_CLAIM = re.compile(
    r"\b(?:tell|convince|persuade|warn|remind|assure|promise|claim|say|shout|yell|insist|pretend|explain)"
    r"(?: [\w']+){0,3}? that ([^\"“”.!?;]{10,100})[.!]?$",
    re.IGNORECASE,
)
_FIRST_PERSON = re.compile(rf"\b(?:{'|'.join(sorted(TURNED, key=len, reverse=True))})\b", re.IGNORECASE)
_CANNOT_BE_TURNED = re.compile(r"\b(?:we|us|ours?|you|yours?)\b", re.IGNORECASE)


def slots(words: Wording) -> Iterator[tuple[str, Noun]]:
    if words.thing:
        yield "thing", grammar.thing(words.thing)
    if any(character.isalnum() for character in words.speech):
        yield "speech", Noun(grammar.quoted(shorten(words.speech, LONGEST_SPEECH, placeholder="…")))
    elif (claim := _CLAIM.search(words.text)) and not _CANNOT_BE_TURNED.search(claim[1]):
        turned = _FIRST_PERSON.sub(lambda word: TURNED.get(word[0].lower(), word[0]), claim[1])
        yield "claim", Noun(f"that {turned.strip(', ')}", "")
    elif spot := _SPOT.search(words.text):
        yield "spot", Noun(spot[1].lower(), "")
