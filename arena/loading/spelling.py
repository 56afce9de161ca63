"""Words as people type them, and what they probably meant."""

import json
import re
import unicodedata
from collections.abc import Iterable

MOST_LISTED = 20
MOST_QUOTED = 60
INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff"))


def tidy(text: str) -> str:
    """One line, without stray spaces."""
    return " ".join(unicodedata.normalize("NFC", text.translate(INVISIBLE)).split())


def as_word(text: str) -> str:
    """In small letters, and plain ones where a keyboard gave full-width ones."""
    return tidy(unicodedata.normalize("NFKC", text).lower())


def as_id(text: str) -> str:
    return as_word(text).replace(" ", "-")


def as_key(text: str) -> str:
    """The form in which "Prevent Harm", "prevent-harm" and "prevent_harm" are equal."""
    return as_id(text).replace("-", "_")


def slug(name: str) -> str:
    """An id that is also safe as a file's name on any system."""
    plain = "-".join(re.findall(r"\w+", as_id(name)))[:40].strip("-") or "hero"
    return f"{plain}-1" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", plain) else plain


def stem(word: str) -> str:
    """Rough, but the same wherever words are compared: "stunned", "stuns" and "stun" meet."""
    root = re.sub(r"(?<=\w{3})(ing|ed|es|e|(?<!s)s)$", "", word)
    return re.sub(r"(?<=\w\w)(\w)\1$", r"\1", root)


def spelt(word: str, known: Iterable[str]) -> str:
    """The word in its known spelling, or as it is."""
    key = as_key(word)
    return next((candidate for candidate in known if as_key(candidate) == key), word)


def typo_for(word: str, known: Iterable[str]) -> str | None:
    """The known word that is only a letter or so away."""
    from rapidfuzz.distance import OSA

    key = as_key(word)
    best = min(known, key=lambda candidate: OSA.distance(key, as_key(candidate)), default=None)
    return best if best and OSA.distance(key, as_key(best)) <= max(1, min(3, len(key) // 3)) else None


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word that this is a slip for, or a part of."""
    key, known = as_key(word), list(known)
    parts = set(re.split(r"[\W_]", key))
    wholes = (
        candidate
        for candidate in known
        if as_key(candidate) in parts or (len(key) > 2 and re.search(rf"\b{re.escape(word)}", candidate))
    )
    return typo_for(word, known) or next(wholes, None)


def advice(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """The likely fix for a word that is not known."""
    known = list(dict.fromkeys(known))
    if meant := closest(word, known):
        return f"Did you mean {quoted(meant)}?"
    if otherwise or not known:
        return otherwise or "Add one, or take this out."
    more = ", ..." if len(known) > MOST_LISTED else "."
    return f"Choose from: {', '.join(known[:MOST_LISTED])}{more}"


def quoted(text: str) -> str:
    return json.dumps(text if len(text) <= MOST_QUOTED else f"{text[:MOST_QUOTED]}...", ensure_ascii=False)
