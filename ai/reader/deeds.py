"""Groups a line's clauses into deeds, and says which act each deed is."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from ai.reader.clauses import Clause, Role, tokens_of
from ai.reader.grammar import command
from ai.reader.phrases import Match
from ai.reader.scorer import Scorer
from ai.reader.tokens import named
from ai.reader.words import Sense, group
from arena.engine.steps import Act

MOST_DEEDS = 3
MOST_JOINTS = 4  # Only so many are weighed, which bounds the time that a long line takes.
SPLIT_ABOVE = 0.25  # Low, because the training lines hold fewer compounds than play does.
IN_A_FIGHT = {Act.TALK: Act.PERSUADE, Act.REST: Act.WAIT}
AT_PEACE = {Act.FLEE: Act.MOVE}
FREE = frozenset({Act.ASK, Act.NONE})
SURE = 0.8


@dataclass(frozen=True, slots=True)
class Deed:
    clauses: tuple[Clause, ...]
    ranking: tuple[tuple[Act, float], ...]  # likeliest first
    exact: bool = False  # read by the grammar

    @property
    def act(self) -> Act:
        return self.ranking[0][0]

    @property
    def confidence(self) -> float:
        return self.ranking[0][1]

    def verb(self, act: Act) -> tuple[Clause, Match[Sense]] | None:
        """The verb that most plainly stands for this act, and its clause."""
        found = [
            (clause, verb)
            for clause in self.clauses
            if clause.role in (Role.DEED, Role.ASIDE)
            for verb in clause.verbs
            if any(sense.act is act for sense in verb.meanings)
        ]
        return max(found, key=lambda pair: _plainness(*pair), default=None)


@dataclass(frozen=True, slots=True)
class Judge:
    scorer: Scorer
    fighting: bool = True

    @property
    def _stand_ins(self) -> dict[Act, Act]:
        return IN_A_FIGHT if self.fighting else AT_PEACE

    def deed(self, clauses: Sequence[Clause], among: Collection[Act] = tuple(Act)) -> Deed:
        """The clauses taken as one deed."""
        exact = command(clauses, self.fighting)
        if exact and exact in among and not _by_power(clauses):
            return Deed(tuple(clauses), ((self._stand_ins.get(exact, exact), 1.0),), exact=True)
        shares = self.scorer.acts(clauses, self.fighting) if clauses else {Act.NONE: 1.0}
        for overruled, instead in [*self._stand_ins.items(), *_refused(clauses), *_by_power(clauses)]:
            share = shares.pop(overruled, 0)
            shares[instead] = shares.get(instead, 0) + share
        ranking = sorted(((act, shares.get(act, 0)) for act in among), key=lambda pair: -pair[1])
        return Deed(tuple(clauses), tuple(ranking))

    def deeds(self, clauses: Sequence[Clause], most: int = MOST_DEEDS) -> list[Deed]:
        whole = self._past_the_lead_up(self.deed(clauses))
        splits = list(self.splits(whole)) if most > 1 else []
        weighed = [(self._two_deeds(whole, *pair), pair) for pair in splits]
        share, pair = max(weighed, key=lambda entry: entry[0], default=(0, (whole, whole)))
        if share < SPLIT_ABOVE:
            return [whole]
        first = self.deeds(pair[0].clauses, most - 1)
        return first + self.deeds(pair[1].clauses, most - len(first))

    def splits(self, whole: Deed) -> Iterator[tuple[Deed, Deed]]:
        """Each way to part a line into two deeds that would both cost an action."""
        clauses = whole.clauses
        joints = [at for at in range(1, len(clauses)) if _may_part(clauses[:at], clauses[at:])]
        for at in sorted(joints, key=lambda at: clauses[at].joint != "then")[:MOST_JOINTS]:
            first = self._past_the_lead_up(self.deed(clauses[:at]))
            second = self._past_the_lead_up(self.deed(clauses[at:]))
            if first.act is not Act.MOVE and FREE.isdisjoint((first.act, second.act)):
                yield first, second

    def _two_deeds(self, whole: Deed, first: Deed, second: Deed) -> float:
        if second.clauses[0].joint == "then" and second.exact and first.confidence > SURE:
            return 1.0
        return self.scorer.two_deeds(evidence(whole, first, second))

    def _past_the_lead_up(self, deed: Deed) -> Deed:
        """A move that ends in a plain command only leads up to it: "go to the dais and kick her"."""
        if len(deed.clauses) < 2 or Act.MOVE not in (deed.act, command(deed.clauses[:-1], self.fighting)):
            return deed
        last = self.deed(deed.clauses[-1:])
        leads_up = last.exact and last.act not in FREE | {Act.MOVE, Act.WAIT}
        return replace(deed, ranking=last.ranking) if leads_up else deed


def evidence(whole: Deed, first: Deed, second: Deed) -> list[str]:
    """What tells two deeds from one deed told at length."""
    opening = second.clauses[0]
    same = "same" if first.act is second.act else "different"
    weaker = _grade(min(first.confidence, second.confidence))
    spoken = [first.verb(first.act), second.verb(second.act)]
    leading = sum(found is not None and found[1] is found[0].lead for found in spoken)
    aims = [{token.ids for token in named(tokens_of(deed.clauses), "@who")} for deed in (first, second)]
    found = [
        "bias",
        f"joint:{opening.joint}",
        f"joint:{opening.joint} {same}",
        f"first:{first.act}",
        f"second:{second.act}",
        f"pair:{first.act} {second.act}",
        f"weaker:{weaker} {same}",
        f"whole:{_grade(whole.confidence)} {same}",
        f"whole is:{whole.act is first.act} {whole.act is second.act}",
        f"leading verbs:{leading} {same}",
        f"verbs:{[verb is not None for verb in spoken]}",
        f"aims:{bool(aims[0])} {bool(aims[1])} {aims[0] == aims[1]} {same}",
        f"roles:{first.clauses[-1].role} {opening.role}",
        f"opens:{opening.tokens[0].mask}",
        f"participle:{opening.tokens[opening.head].text.endswith('ing')} {opening.lead is not None}",
        f"clauses:{min(len(whole.clauses), 5)}",
        f"exact:{first.exact} {second.exact}",
    ]
    for side, deed in (("first", first), ("second", second)):
        tokens = tokens_of(deed.clauses)
        found.append(f"{side} length:{min(len(tokens) // 2, 5)}")
        found.append(f"{side} sure:{_grade(deed.confidence)}")
        found += {f"{side} has:{token.text}" for token in tokens if token.text in group("sequence")}
    return found


def _grade(share: float) -> int:
    return sum(share > bar for bar in (0.4, 0.6, 0.8, 0.9, 0.97))


def _plainness(clause: Clause, verb: Match[Sense]) -> tuple[bool, bool, bool, int]:
    noun = verb.start > 0 and clause.tokens[verb.start - 1].text in group("determiners")
    aimed = any(token.is_a("@who", "@body") for token in clause.tokens[verb.start :])
    return not noun, aimed, verb is clause.lead, -len(verb.meanings)


def _may_part(before: Sequence[Clause], after: Sequence[Clause]) -> bool:
    def does_something(clauses: Sequence[Clause]) -> bool:
        return any(c.role in (Role.DEED, Role.SPEECH) and not c.is_address for c in clauses)

    inside_speech = before[-1].role is Role.SPEECH and after[0].role is Role.SPEECH
    ordering = any(clause.is_address and clause.tokens[-1].is_a("@ally") for clause in before)
    own = any(token.text == "i" or token.is_a("@me") for token in tokens_of([*before, *after], Role.DEED))
    if ordering and not own and before[-1].role is after[0].role:
        return False  # "Pip, cut the rope and run" is all one order.
    opens = after[0].role in (Role.DEED, Role.SPEECH)
    return opens and not inside_speech and does_something(before) and does_something(after)


def _refused(clauses: Sequence[Clause]) -> list[tuple[Act, Act]]:
    """An act that a line only refuses is nothing: "I will never surrender"."""
    if any(clause.role is not Role.DENIED for clause in clauses):
        return []
    return [(act, Act.NONE) for clause in clauses if clause.lead for act, _ in clause.lead.meanings]


def _by_power(clauses: Sequence[Clause]) -> list[tuple[Act, Act]]:
    """A power that is used by name settles the act, unless it is only asked about or held."""
    powers = named(tokens_of(clauses, Role.DEED), "@power")
    own = next((act for power in powers for act in Act if power.is_a(f"@{act}")), None)
    if own is None or any(clause.is_address for clause in clauses):
        return []
    return [(act, own) for act in Act if act not in (Act.ASK, Act.WAIT)]
