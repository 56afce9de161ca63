"""Groups a line's clauses into deeds, and says which act each deed is."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from math import fsum

from ai.reader.clauses import Clause, Role, tokens_of
from ai.reader.grammar import command, plain_attack
from ai.reader.outcomes import declared_within, is_result
from ai.reader.overrules import overrules
from ai.reader.phrases import Match
from ai.reader.scene import Scene
from ai.reader.scorer import Scorer
from ai.reader.tokens import named
from ai.reader.words import Sense, group
from arena.engine.state.steps import Act

MOST_DEEDS = 3
MOST_JOINTS = 4  # Only so many are weighed, which bounds the time that a long line takes.
SPLIT_ABOVE = 0.25  # Low, because the training lines hold fewer compounds than play does.
IN_A_FIGHT = {Act.TALK: Act.PERSUADE, Act.REST: Act.WAIT}
AT_PEACE = {Act.FLEE: Act.MOVE}
FREE = frozenset({Act.ASK, Act.NONE})
ONLY_ONCE = frozenset({Act.ESCAPE, Act.HIDE, Act.FLEE, Act.SURRENDER})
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
    scene: Scene

    def deed(self, clauses: Sequence[Clause], among: Collection[Act] = tuple(Act)) -> Deed:
        """The clauses taken as one deed."""
        return _remembered(self, tuple(clauses), tuple(among))

    def _deed(self, clauses: tuple[Clause, ...], among: tuple[Act, ...]) -> Deed:
        heard = [clause for clause in clauses if clause.role is not Role.ROLL]
        act = command(heard, self.scene.fighting)
        exact = act in among
        shares = {act: 1.0} if act and exact else self._weighed(heard)
        stand_ins = IN_A_FIGHT if self.scene.fighting else AT_PEACE
        usual = [((old,), new) for old, new in stand_ins.items() if not (exact and old is Act.REST)]
        for overruled, instead in [*usual, *overrules(heard, self.scene)]:
            share = fsum(shares.pop(old, 0) for old in overruled)  # the same in any order of the set
            shares[instead] = shares.get(instead, 0) + share
        ranking = sorted(((act, shares.get(act, 0)) for act in among), key=lambda pair: -pair[1])
        return Deed(clauses, tuple(ranking), exact)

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
        for at in sorted(_joints(clauses), key=lambda at: clauses[at].joint != "then")[:MOST_JOINTS]:
            first = self._past_the_lead_up(self.deed(clauses[:at]))
            if first.act is Act.MOVE or first.act in FREE or _only_prepares(first):
                continue
            second = self._past_the_lead_up(self.deed(clauses[at:]))
            if second.act not in FREE and not _only_completes(first.act, second.act):
                yield first, second

    def _weighed(self, clauses: Sequence[Clause]) -> dict[Act, float]:
        """The scorer's shares. A plain attack's verb has half the say, so no retraining can overturn it."""
        shares = self.scorer.acts(clauses, self.scene.fighting) if clauses else {Act.NONE: 1.0}
        if plain := plain_attack(clauses):
            return {act: (share + (act is plain)) / 2 for act, share in shares.items()}
        return shares

    def _two_deeds(self, whole: Deed, first: Deed, second: Deed) -> float:
        plain = second.exact or (first.exact and second.clauses[0].lead and second.confidence > SURE)
        if second.clauses[0].joint == "then" and plain and first.confidence > SURE:
            return 1.0
        return self.scorer.two_deeds(evidence(whole, first, second))

    def _past_the_lead_up(self, deed: Deed) -> Deed:
        """A move that ends in a plain command only leads up to it: "go to the dais and kick her"."""
        if len(deed.clauses) < 2 or Act.MOVE not in (deed.act, command(deed.clauses[:-1])):
            return deed
        last = self.deed(deed.clauses[-1:])
        leads_up = last.exact and last.act not in FREE | {Act.MOVE, Act.WAIT}
        return replace(deed, ranking=last.ranking) if leads_up else deed


_remembered = lru_cache(maxsize=64)(Judge._deed)  # the preview reads a line's early clauses at every key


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


def _only_prepares(deed: Deed) -> bool:
    """Whether this is the first half of "wait until she casts, then shoot her", or of "aim, then fire"."""
    if deed.act is Act.SHOOT:
        verbs = [verb for clause in deed.clauses for verb in clause.verbs]
        return bool(verbs) and all(group("preparing").intersection(verb.phrase.split()) for verb in verbs)
    return deed.act is Act.WAIT and deed.clauses[-1].role is Role.CONDITION


def _only_completes(first: Act, second: Act) -> bool:
    """Whether the second act is the first told again, or the surrender that a lie is about."""
    return (first is second and first in ONLY_ONCE) or (first, second) == (Act.DECEIVE, Act.SURRENDER)


def _joints(clauses: Sequence[Clause]) -> Iterator[int]:
    """The clauses that could open a second deed."""
    doing = [at for at, c in enumerate(clauses) if c.role in (Role.DEED, Role.SPEECH) and not c.is_address]
    own = any(token.text == "i" or token.is_a("@me") for token in tokens_of(clauses, Role.DEED))
    declared = declared_within(clauses)
    ordering = False
    for at, (before, clause) in enumerate(pairwise(clauses), 1):
        ordering = ordering or (before.is_address and before.tokens[-1].is_a("@ally") and not own)
        # One speech is one deed, and "Pip, cut the rope and run" is all one order.
        runs_on = before.role is clause.role and (ordering or clause.role is Role.SPEECH)
        if not clause.joint and before.role is not clause.role:  # I yell "Duck!" at him
            quoting = clause.role is Role.SPEECH and not before.tokens[-1].kinds
            runs_on = quoting or clause.tokens[0].text in group("prepositions")
        runs_on = runs_on or at in declared or is_result(clause)
        if clause.role in (Role.DEED, Role.SPEECH) and not runs_on and doing and doing[0] < at <= doing[-1]:
            yield at
