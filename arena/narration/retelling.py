"""The player's own line, turned from "I" to "you". What is in quotation marks is left as it was typed."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from arena.engine.state.steps import Wording
from arena.loading.files import shipped
from arena.narration import grammar

LONGEST = 70  # words
TURNED = {"i am": "you are", "i was": "you were", "i'm": "you are", "i": "you", "me": "you", "my": "your"}
TURNED |= {"mine": "yours", "myself": "yourself", "we": "you", "us": "you", "our": "your", "ours": "yours"}
TURNED |= {"ourselves": "yourselves"}
GAP = "\0"  # stands for a quotation

_QUOTATION = re.compile(r""""([^"]*)"|(?<!\w)'(\w.*?)'(?!\w)""")
# What is said to the table, or dictates what a foe does.
_ASIDE = re.compile(r" ?(?:\([^)]*\)|\[[^]]*\])|[*_]|,? and (?:he|she|they) [^.!,\0]*$")
_FIRST_PERSON = re.compile(rf"\b(?:{'|'.join(sorted(TURNED, key=len, reverse=True))})\b", re.I)
_LEAD_IN = re.compile(
    r"^(?:(?:and|then|now|so|ok|okay|right|alright|yikes|oops|hmm+|um+|well),? )*"
    r"(?:(?:can|could|may) i |let me |"
    r"i(?:'ll| will|'m gonna|(?:'m| am) going to|(?:'d| would) like to| want to) )?",
    re.I,
)
_SAYS = re.compile(
    r"\b(?:say|whisper|shout|yell|call|cry|ask|tell|reply|answer|mutter|hiss|add|roar|growl|bellow|declare)"
    r"(?: [\w']+){0,4}?(?:: *|, (?=[^.!?]*\byour?\b))(\w.*)",
    re.I,
)
_THEN_SAYS = re.compile(r"I (?:(?!\byour?\b)[^.!?])+\. (?!I )(.*(?:\?|\b[Yy]our?\b).*)")
_DIRECTED = re.compile(r"I (\w+)(?:(?!\byour?\b)[^.!?:])*(?:: *|\. (?!I )(?=.*(?:[?!]|\b[Yy]our?\b)))(\w.*)")
_POINTS = re.compile(
    r"\b(?:the|an?|some|my|his|her|its|their|him|them|it|that|what|why|as)\b|'s\b|(?-i: [A-Z])", re.I
)
_ANOTHER_VERB = re.compile(r"\band (\w+) (?:it|him|her|them|the|an?|my|his|its|their)\b", re.I)
_OBJECT = re.compile(r"(?:the|an?|my|his|her|its|their|him|them|it)\b")
_TRYING = re.compile(r"\b(?:try|attempt)(?:ing)? (?:to|and)\b", re.I)
_ADVERB = r"(?:(?:\w{3,}ly|just|then|also) )?"


class Retelling(NamedTuple):
    done: str  # "You vault the table and kick him."
    tried: str  # "You vault the table and try to kick him."
    deed: str  # from its verb on, without what is spoken: "kick him"
    quotes: bool


def listed(key: str) -> frozenset[str]:
    return frozenset(shipped("retelling")[key].split())


def speech_in(line: str) -> str:
    """What is said after a stage direction, in a line of talk with no quotation marks: "I bow: after you"."""
    found = _DIRECTED.fullmatch(line.strip())
    unquoted = not (_QUOTATION.search(line) or "“" in line)
    return found[2] if found and unquoted and _is_plain_verb(found[1].lower()) else ""


def retell(words: Wording, names: Iterable[str] = ()) -> Retelling | None:
    """None unless it surely reads well. `names` are the words that take a capital."""
    all_speech = words.speech and words.speech.strip() == words.text.strip()
    if all_speech and not (_SAYS.search(words.text) or _THEN_SAYS.match(words.text)):
        return None
    text, quotations = _unquoted(words)
    fluent = quotations or text.startswith("I ") or _POINTS.search(text)  # and not "throw sand grell"
    text = _with_subject(text, words.verb)
    unfit = re.search(rf"[^\w\s',.;:!—–…{GAP}-]|\d|\byours?\b|\byou\b", text, re.I)
    if unfit or not fluent or len(text.split()) > LONGEST:
        return None
    if (at := _verb_at(text, words.verb)) is None:
        return None
    tried = text if _TRYING.search(text) else f"{text[:at]}try to {text[at:]}"
    capitals = {name.lower(): name for name in names}
    done, tried = (_finished(each, quotations, capitals) for each in (text, tried))
    return Retelling(done, tried, text[at:].replace(GAP, "").lower().strip(" .!,:"), bool(quotations))


def _unquoted(words: Wording) -> tuple[str, list[str]]:
    """The narrative, with a gap for each thing said, and those things."""
    text = " ".join(re.sub("[“”„«»]", '"', re.sub("[’‘]", "'", words.text)).replace(GAP, "").split())
    speech = words.speech.replace("’", "'")
    if speech and (text.count('"') % 2 or not _QUOTATION.search(text)) and speech != text:
        # One step of several has only its own stretch of the line, which may stop short of a quotation mark.
        text = text.replace('"', "").replace(speech.rstrip(".!?"), f'"{speech}"', 1)
        text = re.sub(r'(?<=")[.!?]+', "", text)
    elif not _QUOTATION.search(text) and (said := _SAYS.search(text) or _THEN_SAYS.match(text)):
        text = f'{text[: said.start(1)]}"{said[1]}"'
    quotations = [double or single for double, single in _QUOTATION.findall(text)]
    return _ASIDE.sub("", _QUOTATION.sub(GAP, text)).strip(), quotations


def _with_subject(text: str, verb: str) -> str:
    """With a plain "I" in place of "can I" or "I'd like to", or before a bare command."""
    lead_in = _LEAD_IN.match(text)
    rest = text[lead_in.end() if lead_in else 0 :]
    if lead_in and re.search(r"\b(?:i|me)\b", lead_in[0], re.I):
        return f"I {rest.rstrip('?')}"
    opening = re.match(rf"{_ADVERB}([a-z]+) ", rest, re.I)
    word = opening[1].lower() if opening else ""
    named = rest[:1].isupper() and not (opening and _OBJECT.match(rest, opening.end()))
    commands = word == verb or (_is_plain_verb(word) and not named and not re.search(r"\bi\b", rest, re.I))
    return f"I {rest[:1].lower()}{rest[1:]}" if word and commands else rest


def _is_plain_verb(word: str) -> bool:
    inflected = re.search(r"[^e]ed$|[aeiouy]\w*ing$|[^s]s$", word)
    return bool(word) and not inflected and word not in listed("no_verbs")


def _verb_at(text: str, verb: str) -> int | None:
    """Where the deed's own verb starts, or else the hero's last. None if the hero does nothing just now."""
    subjects = list(re.finditer(rf"\bi ({_ADVERB}([a-z]+))\b", text, re.I))
    opening = subjects[:1] + [each for each in subjects[1:] if text[: each.start()].endswith((". ", "! "))]
    if (first := next((each for each in opening if _is_plain_verb(each[2].lower())), None)) is None:
        return None
    joint = r"(?:\bi|\band|\bthen|,) "
    own = re.compile(rf"{joint}({_ADVERB}{re.escape(verb)})\b", re.I).search(text, first.start())
    later = [found for found in _ANOTHER_VERB.finditer(text, first.end()) if _is_plain_verb(found[1].lower())]
    return (own if own and verb else later[-1] if later else first).start(1)


def _finished(text: str, quotations: list[str], capitals: dict[str, str]) -> str:
    text = _FIRST_PERSON.sub(lambda word: TURNED.get(word[0].lower(), word[0]), text)
    text = re.sub(r"\w+", lambda word: capitals.get(word[0], word[0]), text)
    text = re.sub(rf"(?<={GAP})[.!]+", "", text)
    parts = text.split(GAP)
    told = parts[0]
    for quotation, after in zip(quotations, parts[1:], strict=True):
        tagged = re.match(rf" you (?:{'|'.join(listed('speaking'))})\b", after)
        runs_on = after.strip() and (tagged or not re.match(r" (?:you\b|[A-Z])", after))
        told += f'"{grammar.capital(quotation)}"' if runs_on else f'"{grammar.sentence(quotation)}"'
        told += after if runs_on or not after.strip() else f" {grammar.capital(after.lstrip())}"
    return grammar.sentence(re.sub(r"(?<=[.!] )you\b", "You", told))
