"""What can be picked out of the player's own line, and said back to them."""

import re
from collections.abc import Iterable, Iterator
from textwrap import shorten

from arena.engine.state.steps import Wording
from arena.narration import grammar
from arena.narration.grammar import Noun

LONGEST_SPEECH = 160
REPORTING = ("tell", "ask", "say", "remind", "promise", "warn", "explain", "point", "mention", "suggest")
SAYS_SOMETHING = 3  # words after the verb; fewer only name the listener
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
_LEAD_IN = re.compile(
    r"(?:(?:and|then|now|so|ok|okay),? )*(?:i(?:'ll| will)? )?(?:(?:try|attempt|want) to )?", re.I
)
_PURPOSE = re.compile(
    r",? (?:so|in order|hoping|because|while|until|if|to (?:make|try|get|see))\b|[,;:.!—]", re.I
)
_SAID = re.compile(
    r"i (?:[^:]* )?(?:say|whisper|shout|yell|call|cry|ask|tell|reply|answer|mutter|hiss|add)\b[^:]*: *(\w.*)",
    re.IGNORECASE,
)
_THEN_SAYS = re.compile(rf"i \w.* (?:and|then) (?:{'|'.join(REPORTING)}) ", re.IGNORECASE)
_POINTS = re.compile(r"\b(?:the|an?|some|my|his|her|its|their)\b|'s\b", re.IGNORECASE)
IDEA_WORDS = range(5, 22)  # fewer hold no idea that a template would lose


def idea(words: Wording, names: Iterable[str]) -> str:
    """The player's deed as it follows "you": "fling your cloak over Grell's head".

    It is empty unless it surely reads well. `names` are the words that take a capital.
    """
    text = " ".join(words.text.replace("’", "'").split())
    lead_in = _LEAD_IN.match(text)
    deed = _PURPOSE.split(text[lead_in.end() if lead_in else 0 :])[0]
    verb, *rest = deed.split() or [""]
    if words.speech or verb.lower() != words.verb or len(rest) + 1 not in IDEA_WORDS:
        return ""
    if not _POINTS.search(deed) or _CANNOT_BE_TURNED.search(deed) or re.search(r"[^\w' -]|\d", deed):
        return ""
    capitals = {name.lower(): name for name in names}
    deed = re.sub(r"\w+", lambda word: capitals.get(word[0], word[0]), " ".join([words.verb, *rest]))
    return _turned(deed)


def _turned(text: str) -> str:
    return _FIRST_PERSON.sub(lambda word: TURNED.get(word[0].lower(), word[0]), text)


def spoken(words: Wording) -> str:
    """What the hero says aloud, without a lead-in such as "I whisper to Pip:"."""
    whole_line = words.speech.strip() in ("", words.text.strip())
    said = _SAID.match(words.text.strip()) if whole_line else None
    return said[1] if said else words.speech


def slots(words: Wording) -> Iterator[tuple[str, Noun]]:
    if words.thing:
        yield "thing", grammar.thing(words.thing)
    speech = spoken(words)
    if any(character.isalnum() for character in speech):
        yield "speech", Noun(grammar.quoted(shorten(speech, LONGEST_SPEECH, placeholder="…")))
    elif (claim := _CLAIM.search(words.text)) and not _CANNOT_BE_TURNED.search(claim[1]):
        yield "claim", Noun(f"that {_turned(claim[1]).strip(', ')}", "")
    elif spot := _SPOT.search(words.text):
        yield "spot", Noun(spot[1].lower(), "")


def retold(words: Wording) -> str:
    """Reported speech as it follows "you". Unlike an `idea` it is kept whole, since every word may count."""
    text = " ".join(words.text.replace("’", "'").split()).strip(".!?")
    verb, _, rest = _LEAD_IN.sub("", text, count=1).partition(" ")
    reports = verb.lower() in (words.verb, *REPORTING) or _THEN_SAYS.match(text)
    if spoken(words) or not reports or len(rest.split()) < SAYS_SOMETHING:
        return ""
    rest = re.sub(r"\b(?:we|us|our)\b", lambda word: "your" if word[0] == "our" else "you", _turned(rest))
    return f"{verb.lower()} {shorten(rest, LONGEST_SPEECH, placeholder='…')}"
