"""Groups a line's clauses into deeds, and says which act each deed is."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from math import fsum

from ai.reader import effects
from ai.reader.clauses import Clause, Role, tokens_of
from ai.reader.grammar import command, plain_attack
from ai.reader.outcomes import declared_within, is_result
from ai.reader.overrules import hurled, overrules
from ai.reader.phrases import Match
from ai.reader.scene import Scene
from ai.reader.scorer import Scorer
from ai.reader.tokens import named
from ai.reader.words import Sense, group
from arena.engine.state.steps import Act

MOST_DEEDS = 5  # More than a line has room for, so that the game can say what it left.
MOST_PARTINGS = 3  # Only so many are tried, which bounds the time that a long line takes.
SPLIT_ABOVE = 0.4
IN_A_FIGHT = {Act.REST: Act.WAIT}
AT_PEACE = {Act.FLEE: Act.MOVE}
FREE = frozenset({Act.ASK, Act.NONE, Act.TALK})
ONLY_ONCE = frozenset({Act.ESCAPE, Act.HIDE, Act.FLEE, Act.SURRENDER})
ONCE_EACH = frozenset({Act.HEAL, Act.GRAPPLE, Act.STEAL, Act.DISARM})  # unless someone else is named
SURE = 0.8
LIKELY = 0.4
TERSE = 6  # words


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
        if (effect := effects.cued(heard, self.scene, self.scorer)) and effect.acts and act is not Act.ASK:
            told = shares.get(Act.ORDER, 0) > SURE
            shares = shares if told else {max(effect.acts, key=lambda act: shares.get(act, 0) > LIKELY): 1.0}
        ranking = sorted(((act, shares.get(act, 0)) for act in among), key=lambda pair: -pair[1])
        return Deed(clauses, tuple(ranking), exact)

    def deeds(self, clauses: Sequence[Clause], most: int = MOST_DEEDS) -> list[Deed]:
        """The clauses as up to `most` deeds, each of which costs an action."""
        whole = self._past_the_lead_up(self.deed(clauses))
        for at in self._partings(clauses) if most > 1 else ():
            first = self._past_the_lead_up(self.deed(clauses[:at]))
            if _only_prepares(first) or first.act is Act.NONE:
                continue
            second = self._past_the_lead_up(self.deed(clauses[at:]))
            lost = whole.act is Act.MOVE and second.confidence >= LIKELY  # the move would be all that is done
            apart = first.act is Act.MOVE and (lost or _is_typed_apart(clauses, at))
            if second.act is Act.NONE or (_only_completes(first, second) and not apart):
                continue
            earlier = self.deeds(first.clauses, most - 1)
            return earlier + self.deeds(second.clauses, most - len(earlier))
        return [whole]

    def _partings(self, clauses: Sequence[Clause]) -> list[int]:
        """The clauses that are likely to open a new deed, likeliest first. A chained command always does."""
        heard = [clause for clause in clauses if clause.role is not Role.ROLL]
        shares = {}
        for at in openings(clauses):
            chained = self._is_chained(clauses, at)
            shares[at] = 1.0 if chained else self.scorer.view(heard, self.scene.fighting).parting(clauses[at])
        return sorted((at for at in shares if shares[at] >= SPLIT_ABOVE), key=lambda at: -shares[at])[
            :MOST_PARTINGS
        ]

    def _is_chained(self, clauses: Sequence[Clause], at: int) -> bool:
        """Whether two terse commands meet here, or one meets a plain verb across "then"."""
        before, after = clauses[at - 1], clauses[at]
        first, second = (command([clause], self.scene.fighting) for clause in (before, after))
        if after.joint == "then":
            return bool(before.lead and after.lead and (first or second))
        if (first in (Act.MOVE, Act.USE, Act.ASK) or after.joint == "and") and _is_typed_apart(clauses, at):
            return True
        return bool(first and second) and after.joint in (".", ";")

    def _weighed(self, clauses: Sequence[Clause]) -> dict[Act, float]:
        """The scorer's shares. A plain attack's verb has half the say, so no retraining can overturn it."""
        shares = self.scorer.acts(clauses, self.scene.fighting) if clauses else {Act.NONE: 1.0}
        if plain := plain_attack(clauses):
            return {act: (share + (act is plain)) / 2 for act, share in shares.items()}
        return shares

    def _past_the_lead_up(self, deed: Deed) -> Deed:
        """A move that ends in a plain command only leads up to it: "go to the dais and kick her"."""
        if len(deed.clauses) < 2 or Act.MOVE not in (deed.act, command(deed.clauses[:-1])):
            return deed
        last = command(deed.clauses[-1:], self.scene.fighting)
        leads_up = last is not None and last not in FREE | {Act.MOVE, Act.WAIT}
        return replace(deed, ranking=self.deed(deed.clauses[-1:]).ranking) if leads_up else deed


_remembered = lru_cache(maxsize=64)(Judge._deed)  # the preview reads a line's early clauses at every key


def _plainness(clause: Clause, verb: Match[Sense]) -> tuple[bool, bool, bool, int]:
    noun = verb.start > 0 and clause.tokens[verb.start - 1].text in group("determiners")
    aimed = any(token.is_a("@who", "@body") for token in clause.tokens[verb.start :])
    return not noun, aimed, verb is clause.lead, -len(verb.meanings)


def _is_typed_apart(clauses: Sequence[Clause], at: int) -> bool:
    """Whether two short commands meet here: "climb steps. sit on throne", "get staff and break staff"."""
    before, after = pair = clauses[at - 1 : at + 1]
    if not all(c.head == 0 and c.role is Role.DEED and 1 < len(c.tokens) <= TERSE for c in pair):
        return False
    if any(token.text in group("second_person") | {"let"} for token in after.tokens):  # a speech
        return False
    first, second = ({token.ids for token in named(clause.tokens, "@item")} for clause in pair)
    return bool(before.lead) and (
        after.joint in (".", ";") or (after.joint == "and" and bool(first & second))
    )


def _only_prepares(deed: Deed) -> bool:
    """Whether this is the first half of "wait until she casts, then shoot her", or of "aim, then fire"."""
    if deed.act is Act.SHOOT:
        verbs = [verb for clause in deed.clauses for verb in clause.verbs]
        return bool(verbs) and all(group("preparing").intersection(verb.phrase.split()) for verb in verbs)
    return deed.act is Act.WAIT and deed.clauses[-1].role is Role.CONDITION


def _only_completes(first: Deed, second: Deed) -> bool:
    """Whether the two are one deed: a move toward it, the same told again, or a lie about surrendering."""
    if first.act is Act.MOVE:
        return second.act not in FREE | {Act.MOVE}
    if first.act is Act.SURRENDER and group("kneeling") & {token.stem for token in tokens_of(first.clauses)}:
        return second.act not in FREE  # "I kneel and bandage him" gives nothing up
    if hurled([*first.clauses, *second.clauses]) and not (hurled(first.clauses) or hurled(second.clauses)):
        return True
    once = ONLY_ONCE if named(tokens_of(second.clauses), "@who", "@me") else ONLY_ONCE | ONCE_EACH
    again = first.act is second.act and first.act in once
    return again or (first.act, second.act) == (Act.DECEIVE, Act.SURRENDER)


def openings(clauses: Sequence[Clause]) -> Iterator[int]:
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
