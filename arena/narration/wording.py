"""What can be picked out of the player's own line, and said back to them."""

import re
from collections.abc import Iterator

from arena.engine.state.steps import Wording
from arena.narration import grammar
from arena.narration.grammar import Noun
from arena.narration.retelling import listed

_SPOT = re.compile(
    r"\b(?:(?:in|on|at|across|over|to|for) (?:the|his|her|its|their)|\w+'s|his|her|its|their) "
    r"((?:head|face|jaw|nose|eye|throat|neck|chest|gut|stomach|belly|rib|shoulder|arm|wrist|leg|knee|shin"
    r"|ankle|foot|wing|tail|heart)s?)\b(?! off| out)",
    re.IGNORECASE,
)
_UNMARKED_QUESTION = re.compile(
    r"(?:wh(?:at|o|y|ere|en)|how) (?:do|does|did|is|are|was|can|will|would|have)\b[^.!?]*\w", re.IGNORECASE
)
_OPENING = re.compile(r"^(?:(?:of|an?|the|his|her|its|their|own|one|all) )+")
_SAID = re.compile(
    r"i (?:[^:]* )?(?:say|whisper|shout|yell|call|cry|ask|tell|reply|answer|mutter|hiss|add)\b[^:]*: *(\w.*)",
    re.IGNORECASE,
)


def spoken(words: Wording) -> str:
    """What the hero says aloud, without a lead-in such as "I whisper to Pip:"."""
    whole_line = words.speech.strip() in ("", words.text.strip())
    said = _SAID.match(words.text.strip()) if whole_line else None
    return said[1] if said else words.speech


def means(words: Wording) -> str:
    """The improvised thing without the words that trail it, or "" if the reader took up no thing at all."""
    name = _OPENING.sub("", words.thing).split()
    while name and name[-1] in listed("trailing"):
        name.pop()
    thing = " ".join(name)
    simile = re.search(r" (?:like|as if|as though) [^,.;]*", words.text.lower())
    only_compared = simile and thing in simile[0] and words.text.lower().count(thing) == 1
    return thing if listed("no_things").isdisjoint(name) and not only_compared else ""


def slots(words: Wording) -> Iterator[tuple[str, Noun]]:
    if thing := means(words):
        yield "thing", grammar.thing(thing)
    speech = spoken(words)
    if any(character.isalnum() for character in speech):
        mark = "?" if _UNMARKED_QUESTION.fullmatch(speech) else ""
        yield "speech", Noun(grammar.quoted(" ".join(speech.split()) + mark))
    elif spot := _SPOT.search(words.text):
        yield "spot", Noun(spot[1].lower(), "")
