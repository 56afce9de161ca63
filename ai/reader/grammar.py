"""Layer 4: an exact grammar for terse commands, such as "kick Grell" or "go to the dais"."""

from collections.abc import Sequence
from functools import cache

from ai.reader.clauses import Clause, Role
from ai.reader.phrases import GAP
from ai.reader.words import group, table
from arena.engine.steps import Act


def command(clauses: Sequence[Clause], fighting: bool = True) -> Act | None:
    """The act, if this is one verb with nothing after it but what just one of its senses takes."""
    clauses = [clause for clause in clauses if clause.role is not Role.DENIED]
    if len(clauses) == 2 and clauses[0].is_address and clauses[0].tokens[-1].is_a("@ally"):
        told = clauses[1].head == 0 and command(clauses[1:], fighting) not in (None, Act.ASK, Act.TALK)
        return Act.ORDER if told else None
    if len(clauses) != 1 or clauses[0].role is not Role.DEED or clauses[0].stop == "?":
        return None
    clause = clauses[0]
    verb = clause.lead
    if verb is None or any(token.text in group("not_in_commands") for token in clause.tokens[: verb.start]):
        return None
    if "@thing" in verb.phrase or "@theirs" in verb.phrase or GAP in verb.phrase:
        return None  # Too loose a phrase to be sure of.
    rest = [
        token
        for at, token in enumerate(clause.tokens)
        if at > verb.start and at not in verb.places and token.text not in group("determiners")
    ]
    acts = {
        act
        for act, _ in verb.meanings
        if all({token.text, *token.kinds} & _takes(act) or "*" in _takes(act) for token in rest)
    }
    peaceful = acts & {Act.TALK, Act.REST}
    acts = acts - peaceful if fighting else peaceful or acts
    return acts.pop() if len(acts) == 1 else None


@cache
def _takes(act: Act) -> frozenset[str]:
    commands = table("cues")["commands"]
    return frozenset(f"{commands['any']} {commands.get(act, '')}".split())
