"""Whom a line between fights is said to, and what the speaker says that they will not do."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from ai.reader.exploring.surroundings import ANIMATE, Subject
from ai.reader.exploring.vocabulary import listed, tokens

PIECES = re.compile(r"[,;.!]|\b(?:but|instead)\b", re.IGNORECASE)
POLITELY = re.compile(
    r"(?:(?:can|could|would|will) you |i (?:need|want) you to |please |to |go and |now )+", re.IGNORECASE
)
REFUSAL = re.compile(
    r"(?:(?:i|we) (?:\w+ ){0,2}?|(?:do |no |sorry )*)"
    r"(?:not|never|cannot|dont|wont|refus\w*|declin\w*|refrain|reject)\b"
    r"(?! (?:know|understand|see|remember|suppos|mind|think|believ))"
    r"|no (?:thank|deal|way)|(?:i |we )?(?:turn (?:\w+ ){1,2}down|say no|tell \w+ no$)"
)


class Address(NamedTuple):
    who: Subject
    rest: str  # the line without their name
    order: bool  # it asks them to do something


def address(text: str, subjects: Iterable[Subject]) -> Address | None:
    """Osip, in "ask Osip about Grub", "Osip, who is Grub?" and "who is Grub, Osip?"."""
    words = list(re.finditer(r"\w+(?:['’]\w+)?", text))
    said = ["".join(tokens(word.group())[:1]) for word in words]
    at = next((n for n, word in enumerate(said) if word not in listed("hailing")), len(said))
    verb = said[at] if at < len(said) and said[at] in listed("talking") | listed("bidding") else ""
    while verb and at < len(said) and said[at] in (verb, "to", "with", "the", "my"):
        at += 1
    people = [subject for subject in subjects if subject.kind in ANIMATE]
    for who in people:
        end = next((n for n in range(at, len(said)) if said[n] not in who.words | {"the"}), len(said))
        if who.words.isdisjoint(said[at:end]) or re.search("['’]", words[end - 1].group()):
            continue
        after = text[words[end - 1].end() :]
        rest = after.lstrip(" ,:!-")
        if verb or after[:1] in ",:!" or (who.kind == "friend" and _bids(rest, verb)):
            return Address(who, _bare(rest), _bids(rest, verb))
    before, comma, last = text.rpartition(",")
    name = set(tokens(last)) - {"the", *listed("hailing")}
    who_last = next((who for who in people if comma and name and name <= who.words), None)
    return who_last and Address(who_last, _bare(before), _bids(before + last[-1], ""))


def called(text: str, subjects: Iterable[Subject]) -> Subject | None:
    """Whoever's name stands by itself anywhere in the line: "Done, Godmother. I'll fetch it"."""
    pieces = [
        set(tokens(piece)) - {"the", *listed("hailing")} for piece in PIECES.split(text.replace("?", "."))
    ]
    names = [piece for piece in pieces if piece] if len(pieces) > 1 else []
    return next((s for s in subjects if s.kind in ANIMATE and any(name <= s.words for name in names)), None)


def _bids(rest: str, verb: str) -> bool:
    if rest.lower().startswith("to "):
        return True
    first = "".join(tokens(_bare(rest))[:1])
    if not first or first in (listed("idle") | listed("remarking")) - listed("bidding") - {"try"}:
        return False
    if first in listed("talking") and not {"me", "us", "about"}.isdisjoint(tokens(rest)[:2]):
        return False  # "Goose, tell me about it" is talk, and "Goose, talk to the duck" an order
    return bool(POLITELY.match(rest)) or (verb not in listed("talking") and "?" not in rest)


def _bare(rest: str) -> str:
    return rest[opening.end() :] if (opening := POLITELY.match(rest)) else rest


def without_refusals(text: str) -> str | None:
    """What is left of "I won't fight, I'll talk". None if the line refuses nothing."""
    pieces = [piece for piece in PIECES.split(text) if piece.strip()]
    kept = [piece for piece in pieces if not REFUSAL.match(" ".join(tokens(piece)))]
    return None if len(kept) == len(pieces) or "?" in text else ",".join(kept)
