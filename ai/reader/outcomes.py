"""Spots a foe's fate that the player only declares: "the queen trips and breaks her neck"."""

from collections.abc import Sequence
from itertools import dropwhile, pairwise

from ai.reader.clauses import Clause, Role, tokens_of
from ai.reader.tokens import Token
from ai.reader.words import book, group


def is_declared(clauses: Sequence[Clause]) -> bool:
    """Whether the clauses tell what becomes of a foe, with no part in it for the hero."""
    if not clauses or any(clause.role not in (Role.DEED, Role.BACKGROUND) for clause in clauses):
        return False
    subject, *told = _opening(clauses[0])
    if not told or not (subject.is_a("@foe") or subject.text in ("he", "she", "they")):
        return False
    if any(map(_is_the_heros, tokens_of(clauses))) or clauses[-1].stop == "?":
        return False
    plural = subject.text == "they" or subject.text.endswith("s")
    if not all(_carries_on(clause, plural) for clause in clauses[1:]):
        return False
    outcomes = book("cues", "outcomes")
    if not subject.is_a("@foe"):  # A pronoun may be the hero, who can well give up or run.
        first = outcomes.at(told, 0)
        return first is not None and "fate" in first.meanings and len(told) == first.end
    bidden = not plural and told[0].text == told[0].stem  # "Grell surrender now"
    if told[0].text in group("prepositions") or (bidden and told[0].text not in group("fillers")):
        return False
    return any(outcomes.find(words) for words in (told, *(clause.tokens for clause in clauses[1:])))


def declared_within(clauses: Sequence[Clause]) -> set[int]:
    """Which clauses only carry on such a telling, and so open no deed of their own."""
    return {
        at
        for at, pair in enumerate(pairwise(clauses), 1)
        if pair[0].joint not in group("meanwhile") and is_declared(pair)
    }


def is_result(clause: Clause) -> bool:
    """Whether a clause only says how the deed before it is to end: "and kills him"."""
    return clause.joint in ("and", ",") and book("cues", "results").at(clause.tokens, 0) is not None


def _opening(clause: Clause) -> Sequence[Token]:
    """The clause from its subject on."""
    skipped = group("articles") | {"all", "now", "both"}
    words = dropwhile(lambda t: t.text in skipped or (t.text.endswith("ly") and not t.kinds), clause.tokens)
    return list(words) or clause.tokens


def _is_the_heros(token: Token) -> bool:
    speaking = group("first_person") | group("second_person") | {"i", "we", "our"}
    return token.text in speaking or token.is_a("@me", "@ally", "@mine", "@power")


def _carries_on(clause: Clause, plural: bool) -> bool:
    """Whether a later clause still has a foe for its subject, as the imperative "so stab him" has not."""
    first, *rest = _opening(clause)
    if any(token.is_a("@foe") or token.text in ("him", "them") for token in rest):
        return False
    inflected = first.text != first.stem and first.text.endswith(("s", "ed", "ing"))
    return first.is_a("@foe") or inflected or not clause.lead or (plural and clause.joint == "and")
