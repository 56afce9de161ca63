"""A look back at a fight: the rules met, the turning point, the luck, and one better move."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from math import sqrt

from ai import tactics
from arena.engine.dice.odds import chances
from arena.engine.flow.turns import Turn
from arena.engine.state import events as ev
from arena.engine.state.fight import Ending, Fight
from arena.engine.state.fighters import LEADERS, Fighter, Side
from arena.engine.state.plans import Plan
from arena.engine.state.steps import ATTACKS, Act
from arena.engine.state.view import view
from arena.loading import rulebook
from arena.narration import grammar, phrases
from arena.narration.lines import Kind, Line
from arena.session import preview
from arena.session.game import Entry, Game

MOST_RULES = 5
CLEARLY_BETTER = 0.2  # in the chance to hit
# By standard deviations in a side's favour.
LUCK = ((1.5, "very kind"), (0.6, "kind"), (-0.6, "fair"), (-1.5, "unkind"))


def recap(game: Game) -> list[Line]:
    """Of the last fight that ended. It is drawn from the log, so lines that were taken back do not count."""
    span = _last_fight(game.log)
    if span is None or not game.past:
        return []
    events = [event for at in span for event in _events(game.log[at])]
    ends = [at for at, event in enumerate(events) if isinstance(event, ev.End)]
    events = events[ends[-2] + 1 if ends[1:] else 0 : ends[-1] + 1]
    moments = [moment for moment in game.past if span.start < moment.logged < span.stop]
    fight = (moments or game.past)[-1].fight
    if not any(_rolls(events, fight)):
        return []
    choices = [(moment.fight, game.log[moment.logged : span.stop]) for moment in moments]
    texts = [rules_met(events), turning_point(events, fight), luck(events, fight), better_move(choices)]
    texts.append(gambits_found(events, fight))
    return [Line(Kind.HEADING, "Looking back"), *(Line(Kind.INFO, f"  {text}") for text in texts if text)]


def _events(entry: Entry) -> list[ev.Event]:
    return [part for part in entry.output if isinstance(part, ev.Event)]


def _last_fight(log: Sequence[Entry]) -> range | None:
    end = None
    for at in reversed(range(len(log))):
        for event in reversed(_events(log[at])):
            if end is None and isinstance(event, ev.End) and event.outcome in tuple(Ending):
                end = at
            elif end is not None and isinstance(event, ev.RoundBegan) and event.round == 1:
                return range(at, end + 1)
    return None if end is None else range(end + 1)


def _rolls(events: Sequence[ev.Event], fight: Fight) -> Iterator[ev.Attack | ev.Check]:
    """The rolls that someone chose to make."""
    for event in events:
        if isinstance(event, ev.Attack | ev.Check) and event.step and event.actor in fight.fighters:
            yield event


def rules_met(events: Sequence[ev.Event]) -> str:
    """The rarest are named, since the player has had the others all fight long."""
    times = Counter(rule for event in events for rule in dict.fromkeys(event.rules))
    rules = [rule for rule in map(rulebook.rule, times) if rule]
    rules.sort(key=lambda rule: (rule.system == rulebook.SHARED, times[rule.id]))
    more = f"; and {len(rules) - MOST_RULES} more" if rules[MOST_RULES:] else ""
    return f"Rules met: {'; '.join(rule.title for rule in rules[:MOST_RULES])}{more}. `progress` lists them."


def gambits_found(events: Sequence[ev.Event], fight: Fight) -> str:
    tried = {event.step.sort for event in events if isinstance(event, ev.Manoeuvre) and event.step.is_gambit}
    hidden = len(fight.stage.gambits)
    return f"Gambits: you tried {len(tried) or 'none'} of the {hidden} in this fight." if hidden else ""


def luck(events: Sequence[ev.Event], fight: Fight) -> str:
    """Each side's luck is judged apart, so that no verdict is at odds with the count beside it."""
    parts: list[str] = []
    for side, name in ((Side.HERO, "your side"), (Side.VILLAIN, "the other side")):
        outcomes = [roll.outcome for roll in _rolls(events, fight) if fight[roll.actor].side is side]
        odds = [chances(outcome.contest).hit for outcome in outcomes]
        made, variance = sum(outcome.hit for outcome in outcomes), sum(p * (1 - p) for p in odds)
        deviations = (made - sum(odds)) / sqrt(variance) if variance else 0
        verdict = next((word for least, word in LUCK if deviations >= least), "cruel")
        if outcomes:
            count = f"{made} of {grammar.counted(len(odds), 'rolls')} ({sum(odds):.1f} expected)"
            parts.append(f"{'They' if parts else 'The dice'} were {verdict} to {name}, which made {count}.")
    return " ".join(parts)


def turning_point(events: Sequence[ev.Event], fight: Fight) -> str:
    """The winners' blow that cost the losers most, with all that came of it, short of the last."""
    outcome = next(event.outcome for event in reversed(events) if isinstance(event, ev.End))
    if outcome == Ending.DRAW:
        return ""
    winners = Side.HERO if outcome == Ending.WON else Side.VILLAIN
    blows: list[tuple[str, ev.Attack, list[ev.Event]]] = []
    number, early, sequel = 1, False, list[ev.Event]()
    for event in events:
        if isinstance(event, ev.RoundBegan):
            number, early = event.round, True
        if isinstance(event, ev.TurnBegan) and event.who == fight.player:
            early = False
        if isinstance(event, ev.Attack | ev.TurnBegan):
            sequel = []
        sequel.append(event)
        known = isinstance(event, ev.Attack) and {event.actor, event.target} <= fight.fighters.keys()
        if known and isinstance(event, ev.Attack) and event.harm and fight[event.actor].side is winners:
            # A round's number first shows on the player's board, so this would seem of the round before.
            ahead = early and event.actor != fight.player
            blows.append((f"round {number}{', before your turn' * ahead}", event, sequel))
    if not blows:
        return ""
    when, blow, sequel = max(blows[:-1] or blows, key=lambda each: _cost(each[1], each[2], fight))

    def name(who: str) -> str:
        return "you" if who == fight.player else fight[who].name

    fallen = [name(event.who) for event in sequel if isinstance(event, ev.Down)]
    result = f" That put {grammar.listed(fallen)} out of the fight." if fallen else ""
    verb = "got through to" if blow.outcome.contest.harm and blow.outcome.contest.harm.mental else "hit"
    chance = preview.percent(blow.outcome.contest)
    deed = f"{name(blow.actor)} {verb} {name(blow.target)}"
    if prop := fight.props.get(blow.step.prop or ""):
        deed += f" with {prop.name}" * (blow.step.act is Act.STUNT)
    return f"Turning point: {when}, when {deed}, with a chance of {chance}.{result}"


def _cost(blow: ev.Attack, sequel: list[ev.Event], fight: Fight) -> float:
    target, harm = fight[blow.target], blow.outcome.contest.harm
    mental = bool(harm and harm.mental)
    lost = sum(event.lost for event in sequel if isinstance(event, ev.Thinned))
    share = (lost or fight.rules.loss(target, blow.harm, mental)) / max(
        1, fight.rules.gauge(target, mental).full
    )
    upsets = [fight[event.who] for event in sequel if isinstance(event, ev.Down | ev.WindUpBroken)]
    return min(1, share) * _weight(target) + sum(map(_weight, upsets))


def _weight(fighter: Fighter) -> int:
    return 3 if fighter.tier in LEADERS else 2 if fighter.named or fighter.size > 1 else 1


def better_move(choices: Sequence[tuple[Fight, Sequence[Entry]]]) -> str:
    """`choices` pairs the state before each line with the log from that line on."""
    gaps = [gap for fight, entries in choices if (gap := _gap(fight, entries))]
    return max(gaps)[1] if gaps else ""


def _gap(fight: Fight, entries: Sequence[Entry]) -> tuple[float, str] | None:
    """Judged on what the player could see, and only where the AI too prefers the other move."""
    events = (event for entry in entries for event in _events(entry))
    first = next((event for event in events if isinstance(event, ev.Attack | ev.Check | ev.TurnBegan)), None)
    on_turn = isinstance(fight.need, Turn) and fight.need.who == fight.player
    if not (on_turn and isinstance(first, ev.Attack) and first.actor == fight.player):
        return None
    seen, step = view(fight, fight[fight.player].side), first.step
    made = Plan(first.actor, step, contests=(first.outcome.contest,))
    if chances(made.contests[0]).hit > 1 - CLEARLY_BETTER:
        return None
    for plan, *_ in tactics.rank(seen, seen.player, most=3):
        if (plan.step.act, plan.step.target, plan.step.prop) == (step.act, step.target, step.prop):
            break
        if plan.step.act in ATTACKS and plan.contests and not plan.winds_up:
            gap = chances(plan.contests[0]).hit - chances(made.contests[0]).hit
            if gap >= CLEARLY_BETTER:
                mine, other = (
                    f"`{phrases.command(each.step, seen, seen.player)}` had {preview.chance(each)}"
                    for each in (made, plan)
                )
                return gap, f"Better odds: in round {fight.round}, your {mine}, and {other}."
    return None
