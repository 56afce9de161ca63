"""What the network sees of a line: a row of words, each with its features."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ai.reader.clauses import Clause, Role
from ai.reader.features import fragments
from ai.reader.tokens import Token
from ai.reader.words import book, concepts

NOWHERE = -1  # the place in the typed line of a word that was put back between clauses
PLAIN_JOINTS = ("and", "then")
STAND_IN = "john"  # for a name that would mean nothing to the encoder


class Word(NamedTuple):
    token: Token
    features: tuple[str, ...]
    clause: Clause | None = None


def words_of(clauses: Sequence[Clause], fighting: bool) -> tuple[Word, ...]:
    """The clauses with their joints, quotes and stops put back, after one word that stands for the line."""
    words = [_mark("^", "in a fight" if fighting else "at peace")]
    quoting = False
    for at, clause in enumerate(clauses):
        if quoting != (clause.role is Role.SPEECH):
            words.append(_mark('"'))
            quoting = not quoting
        if clause.joint.isalpha() and (at or clause.joint not in PLAIN_JOINTS):
            words.append(_mark(clause.joint))
        words += _clause(clause)
        if clause.stop and (at + 1 < len(clauses) or clause.stop in "?!"):
            words.append(_mark(clause.stop))
    return (*words, _mark('"')) if quoting else tuple(words)


def for_encoder(words: Sequence[Word], knows: Callable[[str], bool]) -> tuple[str, ...]:
    def spelled(token: Token) -> str:
        is_name = token.is_a("@name") or (token.ids and token.is_a("@me", "@who"))
        return STAND_IN if is_name and not all(map(knows, token.text.split())) else token.text

    return tuple(spelled(word.token) for word in words[1:])


def _mark(text: str, *features: str) -> Word:
    return Word(Token(text, text, NOWHERE, NOWHERE), (text, *features))


@lru_cache(maxsize=128)
def _clause(clause: Clause) -> tuple[Word, ...]:
    found = [[*_word(token), f"role:{clause.role}"] for token in clause.tokens]
    found[0].append("opens")
    found[clause.head].append("head")
    if clause.is_address:
        found[-1].append("address")
    for verb in clause.verbs:
        for at in verb.places:
            found[at] += [f">{act}" if len(verb.places) == 1 else f">>{act}" for act, _ in verb.meanings]
            found[at] += [f"how:{how}" for _, hows in verb.meanings for how in hows]
    for phrases in (book("cues", "tones"), book("effects", "cues")):
        for match in phrases.find(clause.tokens):
            for at in match.places:
                found[at] += [f"cue:{cue}" for cue in match.meanings]
    framing = [Word(token, (*_word(token), "frame"), clause) for token in clause.framing]
    pairs = zip(clause.tokens, found, strict=True)
    return (*framing, *(Word(token, tuple(dict.fromkeys(features)), clause) for token, features in pairs))


def _word(token: Token) -> Iterator[str]:
    yield token.stem
    yield from token.kinds
    yield from (f"echo:{kind}" for kind in token.echoes)
    if not token.ids:
        yield from (f"~{concept}" for concept in concepts().get(token.stem, ()))
        yield f"-{token.text[-2:]}"
        yield from fragments(token.text)
