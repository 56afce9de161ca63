"""Layer 4: an exact grammar for terse commands, such as "kick Grell" or "go to the dais"."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from ai.reader.clauses import Clause, Role
from ai.reader.phrases import GAP, Match, Phrasebook
from ai.reader.tokens import Token, named
from ai.reader.words import Sense, book, group, manners, table
from arena.engine.state.steps import HOSTILE, Act

LONGEST_PLAIN = 12  # words


def command(clauses: Sequence[Clause], fighting: bool = True) -> Act | None:
    """The act, if this is one verb with nothing after it but what just one of its senses takes."""
    clauses = [c for c in clauses if c.role not in (Role.DENIED, Role.ASIDE) and not _only_spares(c)]
    if len(clauses) == 2 and clauses[0].is_address and clauses[0].tokens[-1].is_a("@ally"):
        told = clauses[1].head == 0 and command(clauses[1:], fighting) not in (
            None,
            Act.ASK,
            Act.TALK,
            Act.NONE,
        )
        return Act.ORDER if told else None
    verb = _sole_verb(clauses)
    if verb is None or "@thing" in verb.phrase or "@theirs" in verb.phrase or GAP in verb.phrase:
        return None  # The last three are too loose to be sure of.
    acts = {
        act
        for act, _ in verb.meanings
        if "*" in _takes(act) or all({t.text, *t.kinds} & _takes(act) for t in _rest(clauses[0], verb, act))
    }
    if not any(token.is_a("@who") for token in clauses[0].tokens) and named(clauses[0].tokens, "@prop"):
        acts.discard(Act.GRAPPLE)  # "tie rope to chandelier" holds nobody
    peaceful = acts & {Act.TALK, Act.REST}
    bare = all(t.is_a("@who") or t.text in ("to", "with") for t in _rest(clauses[0], verb, Act.TALK))
    if not fighting or (bare and verb.phrase.split()[0] in group("conversing")):
        acts = peaceful or acts
    else:
        acts = acts - peaceful or acts & {Act.REST}
    return acts.pop() if len(acts) == 1 else None


def plain_attack(clauses: Sequence[Clause]) -> Act | None:
    """The act of a verb with one sense and a foe for its object, if no other word could change it."""
    clauses = [clause for clause in clauses if clause.role is not Role.DENIED]
    verb = _sole_verb(clauses)
    if verb is None or len(clauses[0].tokens) > LONGEST_PLAIN:
        return None
    clause = clauses[0]
    act, *others = {act for found in clause.verbs for act, _ in found.meanings}
    rest = [t for t in clause.tokens[verb.start + 1 :] if t.text not in group("articles") | {"at"}]
    aimed = rest and rest[0].is_a("@foe", "@them") and rest[0].text != "it"
    turning = any(t.is_a("@thing", "@ranged", "@thrown") or t.text in group("results") for t in rest)
    return act if act in HOSTILE and aimed and not others and not turning else None


def times(clauses: Sequence[Clause]) -> int:
    """How often a command says to do it: "kick him twice"."""
    counts = (count for clause in clauses for count in book("cues", "times").meanings(clause.tokens))
    return int(next(counts, 1))


def _only_spares(clause: Clause) -> bool:
    """Whether this is the "but Grell" of "attack everyone but Grell"."""
    return clause.joint == "but" and all(t.is_a("@foe") or t.text in group("articles") for t in clause.tokens)


def _sole_verb(clauses: Sequence[Clause]) -> Match[Sense] | None:
    if len(clauses) != 1 or clauses[0].role is not Role.DEED or clauses[0].stop == "?":
        return None
    verb = clauses[0].lead
    hedged = verb and any(t.text in group("not_in_commands") for t in clauses[0].tokens[: verb.start])
    return None if hedged else verb


def _rest(clause: Clause, verb: Match[Sense], act: Act) -> list[Token]:
    """The words after the verb, less those that only say how, how often or to how many."""
    books: list[Phrasebook[Any]] = [book("cues", "times"), book("cues", "efforts")]
    if act in HOSTILE:
        books.append(book("people", "quantities"))
    if act is Act.CAST:
        books.append(manners(act))  # "with fire"
    used = {*verb.places, *(at for phrases in books for m in phrases.find(clause.tokens) for at in m.places)}
    return [
        token
        for at, token in enumerate(clause.tokens)
        if at > verb.start and at not in used and token.text not in group("determiners")
    ]


@cache
def _takes(act: Act) -> frozenset[str]:
    commands = table("cues")["commands"]
    return frozenset(f"{commands['any']} {commands.get(act, '')}".split())
