"""The dice behind the story: one line under a paragraph, or a roll explained in full."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import fields
from typing import NamedTuple

from arena.engine.dice.contests import Contest, Outcome, Verdict
from arena.engine.dice.rolls import Modifier, Roll, Rolled
from arena.engine.state import events as ev
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Side, Tier
from arena.engine.state.steps import Act
from arena.engine.state.talk_events import Learned
from arena.narration import grammar
from arena.narration.lines import Kind, Line

DOT = " · "


class Row(NamedTuple):
    """One row of a roll explained: a term of its sum, or with no figure a sentence."""

    text: str
    figure: str = ""
    rules: tuple[str, ...] = ()

    def __str__(self) -> str:
        cited = f"  [{', '.join(self.rules)}]" if self.rules else ""
        return f"  {self.figure:>3}  {self.text}{cited}" if self.figure else self.text + cited


class Working(NamedTuple):
    """All that is behind a line of sums."""

    rolls: list[tuple[Rolled, Side | None]]  # each with the side that made it
    rows: list[Row]


def formula(roll: Roll) -> str:
    """ "Agility + Melee", or the bare dice of a roll that names neither."""
    names = [name.title() for name in (roll.attribute, roll.skill) if name]
    return " + ".join(names) or (str(roll.thrown) if roll.dice.number else "")


def _terms(modifiers: Iterable[Modifier]) -> list[str]:
    return [f"{modifier.value:+} {modifier.label}" for modifier in modifiers]


def _faces(rolled: Rolled) -> str:
    dice, faces = rolled.roll.thrown, rolled.faces
    if dice.lowest < 0:
        return "".join(f"[{'-0+'[face + 1] if abs(face) < 2 else face}]" for face in faces)
    if dice.success is not None:
        return f"[{' '.join(map(str, sorted(faces, reverse=True)))}]"
    kept = list(faces)
    dropped = sorted(faces)[: -dice.keep] if dice.keep else []
    for face in dropped:
        kept.remove(face)
    return "+".join(map(str, kept)) + (f" (drop {', '.join(map(str, dropped))})" if dropped else "")


def _total(rolled: Rolled, fight: Fight) -> str:
    if rolled.roll.dice.success is not None:
        return grammar.counted(rolled.total, "successes")
    # Morale is checked on a d6 under every ruleset, off the ruleset's own scale.
    morale = rolled.roll.dice.number == 1 or any(m.rule == "arena.morale" for m in rolled.roll.modifiers)
    word = None if morale else fight.rules.word(rolled.total)
    return f"{rolled.total} ({word})" if word else str(rolled.total)


def working(rolled: Rolled, fight: Fight) -> str:
    """ "4+6+3 +11 Agility +5 Melee = 29"."""
    roll, terms = rolled.roll, _terms(rolled.roll.modifiers)
    if roll.dice.success is not None:
        pool = " ".join([str(roll.dice.number)] * bool(roll.dice.number) + terms).removeprefix("+")
        thrown = (
            f"{grammar.counted(len(rolled.faces), 'dice')} {_faces(rolled)}" if rolled.faces else "no dice"
        )
        return f"{pool} = {thrown}: {_total(rolled, fight)}"
    if not rolled.faces:
        return (
            f"{_total(rolled, fight)} ({' '.join(terms).removeprefix('+')})"
            if terms
            else _total(rolled, fight)
        )
    if len(rolled.faces) == 1 and not terms:
        return _total(rolled, fight)
    return f"{' '.join([_faces(rolled), *terms])} = {_total(rolled, fight)}"


def to_come(contest: Contest) -> Line:
    """The two sides of a roll that has yet to be made."""
    return Line(Kind.SUMS, f"{unthrown(contest.attack)}, against {unthrown(contest.defence)}")


def unthrown(roll: Roll) -> str:
    if not roll.thrown.number:
        return f"{roll.bonus} ({', '.join(modifier.label for modifier in roll.modifiers)})"
    terms = " ".join(_terms(roll.modifiers))
    return f"{roll.thrown} ({terms})" if roll.dice.success else f"{roll.thrown} {terms}".rstrip()


def _against(outcome: Outcome, fight: Fight, in_full: bool) -> str:
    defence = outcome.defence
    labels = [modifier.label for modifier in defence.roll.modifiers]
    if in_full and (defence.faces or len(labels) > 1):
        return f"against {working(defence, fight)}"
    label = f" ({labels[0]})" if in_full and labels else ""
    if outcome.attack.roll.dice.success is not None and not defence.faces:
        return f"against {defence.total} needed{label}"
    return f"against {_total(defence, fight)}{label}"


def _cost(fight: Fight, who: str, harm: int, mental: bool) -> str:
    rules, fighter = fight.rules, fight[who]
    unit = rules.gauge(fighter, mental).unit
    shared = mental and unit == rules.gauge(fighter).unit
    return grammar.counted(harm, f"mental {unit}" if shared else unit)


def _effect(event: ev.Event, outcome: Outcome, fight: Fight, lost: int) -> str:
    natural = outcome.attack.natural
    note = f"natural {natural}, " if natural in (outcome.contest.naturals or ()) else ""
    if not note and outcome.margin == 0 and outcome.defence.faces:
        note = "a tie, "
    if not isinstance(event, ev.Attack):
        unasked = f" ({event.purpose})" if isinstance(event, ev.Check) and not event.step else ""
        return note + ("success" if outcome.hit else "failure") + unasked
    if not outcome.hit:
        return "a tie" if outcome.verdict is Verdict.TIE else f"{note}miss"
    target = fight[event.target]
    note += "great success, " if event.step.effect else ""
    if lost:
        noun = grammar.person(target, members=2)
        members = grammar.bare(noun.short or noun.name) if noun.plural else "members"
        return f"{note}{grammar.counted(lost, members)} out"
    if not event.harm or target.tier is Tier.MOB:
        return note + ("hit" if event.harm else "hit, no harm")
    return note + _cost(
        fight, target.id, event.harm, bool(outcome.contest.harm and outcome.contest.harm.mental)
    )


def _rolls(event: ev.Event) -> Iterator[tuple[str, Outcome | Rolled]]:
    for entry in fields(event):
        value = getattr(event, entry.name)
        for each in value if type(value) is tuple else (value,):
            if isinstance(each, Outcome | Rolled):
                yield entry.name, each


def _name(fight: Fight, who: str | None) -> str:
    if who not in fight.fighters:
        return ""
    if who == fight.player:
        return "you"
    noun = grammar.person(fight[who or ""], members=2, cast=fight.fighters.values())
    return grammar.bare(noun.short or noun.name)


def sums(event: ev.Event, fight: Fight, detail: str, lost: int = 0, shown: Rolled | None = None) -> str:
    """The line for any event that holds dice or harm.

    `lost` is what an attack took from a mob, and `shown` a roll whose working need not be given again.
    """
    if isinstance(event, ev.Initiative):
        return _initiative(event, fight, detail)
    if isinstance(event, Learned):
        return f"learned: {event.text}"
    show = _total if detail == "brief" else working
    parts, effects = [], []
    for name, rolled in _rolls(event):
        if isinstance(rolled, Outcome) and (stopper := _unrolled(rolled)):
            parts.append(f"no roll: {stopper}")
        elif isinstance(rolled, Outcome):
            again = rolled.attack == shown and detail != "verbose"
            made = f"the same {_total(rolled.attack, fight)}" if again else show(rolled.attack, fight)
            parts.append(f"{made} {_against(rolled, fight, detail == 'verbose')}")
            effects.append(_effect(event, rolled, fight, lost))
        elif name != "damage":
            parts.append(show(rolled, fight))
        elif detail != "brief":
            parts.append(f"{rolled.roll.thrown} damage {_faces(rolled)}")
    if isinstance(event, ev.Suffered) and fight[event.who].tier is not Tier.MOB:
        cause = fight.props.get(event.cause) or fight.stage.conditions.get(event.cause)
        cost = _cost(fight, event.who, event.harm, False)
        effects.append(f"{cost} from {cause.name}" if cause else cost)
    if isinstance(event, ev.Healed):
        effects.append(f"{_cost(fight, event.who, event.amount, event.mental)} back")
    return DOT.join(parts + effects)


def _unrolled(outcome: Outcome) -> str:
    """What stopped an attack before it had any dice or figures, such as a force field."""
    attack, defence = outcome.contest.attack, outcome.contest.defence
    if outcome.hit or attack.thrown.number or attack.modifiers:
        return ""
    return ", ".join(modifier.label for modifier in defence.modifiers)


def _initiative(event: ev.Initiative, fight: Fight, detail: str) -> str:
    rolls: dict[str | None, list[str]] = {}
    for rolled in event.rolls:
        rolls.setdefault(rolled.roll.who, []).append(
            working(rolled, fight) if detail == "verbose" else str(rolled.total)
        )
    seen = [
        who for who in event.order if who in rolls and not (fight[who].hidden and fight[who].side != "hero")
    ]
    entries = DOT.join(f"{_name(fight, who)} {', then '.join(rolls[who])}" for who in seen)
    return f"initiative: {entries}" if entries else ""


def why(event: ev.Event, fight: Fight) -> list[Line]:
    """A roll modifier by modifier, each with its rule id. Empty for an event that holds no dice."""
    return [Line(Kind.INFO, str(row)) for row in _rows(event, fight)]


def working_of(event: ev.Event, fight: Fight) -> Working | None:
    """None for an event with no dice, and for initiative, which holds the rolls of hidden foes too."""
    if isinstance(event, ev.Initiative):
        return None
    pairs = ((r.attack, r.defence) if isinstance(r, Outcome) else (r,) for _, r in _rolls(event))
    sides: dict[str | None, Side] = {fighter.id: fighter.side for fighter in fight.fighters.values()}
    rolls = [(rolled, sides.get(rolled.roll.who)) for pair in pairs for rolled in pair]
    return Working(rolls, _rows(event, fight)) if rolls else None


def _rows(event: ev.Event, fight: Fight) -> list[Row]:
    rows: list[Row] = []
    for name, rolled in _rolls(event):
        if isinstance(rolled, Outcome):
            rows += _explain(rolled.attack, fight, "Roll")
            rows += _explain(rolled.defence, fight, "Against")
            rows.append(_margin(rolled))
            if isinstance(event, ev.Attack) and rolled.hit:
                rows += _harm(event, fight)
        elif not (name == "damage" and isinstance(event, ev.Attack)):
            rows += _explain(rolled, fight, "Damage" if name == "damage" else "Roll")
    return rows


def _row(value: int, label: str, rule: str = "", sign: str = "+") -> Row:
    return Row(label, f"{value:{sign}}", (rule,) if rule else ())


def _explain(rolled: Rolled, fight: Fight, title: str) -> Iterator[Row]:
    roll, dice = rolled.roll, rolled.roll.thrown
    about = ", ".join(filter(None, (_name(fight, roll.who), formula(roll))))
    yield Row(f"{title}{f' ({about})' if about else ''}: {_total(rolled, fight)}")
    pool = dice.success is not None
    if pool and roll.dice.number:
        yield _row(roll.dice.number, "dice to start with", sign="")
    elif rolled.faces and not pool:
        yield _row(rolled.natural, f"on {dice}: {_faces(rolled)}", sign="")
    for at, modifier in enumerate(roll.modifiers):
        yield _row(modifier.value, modifier.label, modifier.rule, "+" if at or roll.dice.number else "")
    if pool:
        yield _row(dice.number, f"dice, each a success on {dice.success} or more: {_faces(rolled)}", sign="")


def _margin(outcome: Outcome) -> Row:
    result = {Verdict.HIT: "a success", Verdict.MISS: "a failure", Verdict.TIE: "neither side wins"}[
        outcome.verdict
    ]
    if outcome.attack.natural in (outcome.contest.naturals or ()):
        result = f"a natural {outcome.attack.natural} is {result} whatever the totals"
    elif outcome.margin == 0 and outcome.verdict is not Verdict.TIE:
        result = f"here a tie is {result}"
    return Row(f"Margin {outcome.margin:+}: {result}", rules=tuple(dict.fromkeys(outcome.contest.rules)))


def _harm(event: ev.Attack, fight: Fight) -> Iterator[Row]:
    harm = event.outcome.contest.harm
    if harm is None:
        return
    crowd = fight[event.target].tier is Tier.MOB
    yield Row(f"Harm: {event.harm if crowd else _cost(fight, event.target, event.harm, harm.mental)}")
    rolled = event.damage.total if event.damage else 0
    if event.damage:
        yield _row(rolled, f"on {event.damage.roll.thrown}: {_faces(event.damage)}", sign="")
    yield from (_row(term.value, term.label, term.rule) for term in harm.terms)
    if harm.per:
        step = "point" if harm.every == 1 else f"full {harm.every}"
        past = f" past {harm.grace}" if harm.grace else ""
        yield _row(harm.earned(event.outcome.margin), f"for the margin ({harm.per} for each {step}{past})")
    power = fight[event.actor].power(event.step.power)
    if crowd and event.harm and (power.area if power else event.act is Act.STUNT and event.step.prop):
        more = fight.rules.figures.sweep - 1
        yield Row(f"A sweeping attack takes out {more} more of a mob", rules=("arena.stunts",))
