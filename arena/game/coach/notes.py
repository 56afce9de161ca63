"""The coach at the player's elbow: a note when a rule first matters, and the recap after a fight.

It stands outside the game and adds lines to a finished reply, so no event, save or undo depends on it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from arena.engine import events as ev
from arena.engine.fight import Fight
from arena.engine.fighters import Side
from arena.game.coach import progress, recap
from arena.game.game import Game, Output
from arena.loading import rulebook
from arena.loading.rulebook import Rule
from arena.narration import sums
from arena.narration.lines import Kind, Line
from arena.narration.narrator import HEADINGS

MARKS = {"source": "source", "ruling": "our ruling", "house": "our house rule"}
ROUTINE = (ev.RoundBegan, ev.TurnBegan, ev.Intends, ev.Moved)
CATCH_ALL = "arena.acts"  # it says less than any rule beside it
TOLD = (Kind.STORY, Kind.SUMS)


class Bearing(IntEnum):
    ROUTINE = 0
    WATCHED = 1
    FELT = 2  # done by the player, or to them


class Meeting(NamedTuple):
    rule: Rule
    bearing: Bearing
    own: bool  # it shaped the player's own move
    roll: ev.Attack | ev.Check | None  # that it came of


class Coach:
    def __init__(self, notes: bool = True) -> None:
        self._notes = notes
        self._progress = progress.load()
        self._times: Counter[str] = Counter()  # met in this game
        self._noted_in: object = None  # the turn of the last note
        self._before: Fight | None = None  # as the last reply left it
        self._was_quiet = False

    def annotate(self, game: Game, reply: list[Output]) -> list[Output]:
        """The reply with the coach's lines in their places. Give it every reply, in order."""
        before, fight = self._before, self._before or game.fight
        quiet = self._was_quiet or game.script.teaching(game)
        self._before, self._was_quiet = game.fight, game.script.teaching(game)
        if game.options.auto:
            return reply
        reply, speaking = list(reply), game.preferences.coach and not quiet
        met = list(_meetings([part for part in reply if isinstance(part, ev.Event)], fight))
        chosen = self._choose(met, fight, opening=before is None) if speaking and self._notes else None
        if chosen:
            reply.insert(_place(reply, chosen, fight, game.preferences.detail), note(chosen.rule))
        self._record(met, chosen)
        if speaking and (end := next((part for part in reply if isinstance(part, ev.End)), None)):
            at = _after_the_story(reply, reply.index(end))
            reply[at:at] = recap.recap(game)
        if met and self._notes and self._progress.trouble:
            reply.insert(_after_the_story(reply), Line(Kind.WARNING, self._progress.trouble))
            self._progress.trouble = ""
        return reply

    def _choose(self, met: list[Meeting], fight: Fight, opening: bool) -> Meeting | None:
        """The nearest to the player. Of those the rarest, as the others will recur, then the most basic."""
        known = self._progress
        turn = fight.stage.id, fight.seed, fight.round
        order = {rule.id: place for place, rule in enumerate(rulebook.rules_of(fight.stage.system))}
        own = [rule for rule in order if rule.startswith(f"{fight.stage.system}.")]
        # A newcomer's first note is kept for their first move.
        if turn == self._noted_in or (opening and known.noted.keys().isdisjoint(own)):
            return None
        new = [each for each in met if not (known.noted[each.rule.id] or known.right[each.rule.id])]
        chosen = min(
            new,
            key=lambda m: (-m.bearing, self._times[m.rule.id], not m.own, order.get(m.rule.id, len(order))),
            default=None,
        )
        if chosen:
            self._noted_in = turn
        return chosen

    def _record(self, met: list[Meeting], chosen: Meeting | None) -> None:
        known = self._progress
        self._times.update({each.rule.id for each in met})
        seen = {each.rule.id for each in met} - known.seen.keys()
        used = {each.rule.id for each in met if each.own} - known.used.keys()
        noted = {chosen.rule.id} if chosen else set()
        if seen or used or noted:
            known.add(seen, used, noted)
            progress.record_play(seen, used, noted)


def _place(reply: list[Output], chosen: Meeting, fight: Fight, detail: str) -> int:
    """Under the sums of the roll that it explains."""
    if chosen.roll:
        dice = sums.sums(chosen.roll, fight, detail).partition(sums.DOT)[0]
        for at, part in enumerate(reply):
            if isinstance(part, Line) and part.kind is Kind.SUMS and dice in part.text:
                return next((n for n in range(at, len(reply)) if not _is(reply[n], Kind.SUMS)), len(reply))
    return _after_the_story(reply)


def note(rule: Rule) -> Line:
    mark = MARKS[rule.kind] + (", partly our ruling" if rule.kind == "source" and rule.ruling else "")
    return Line(Kind.TEACHING, f"New rule, {rule.title} ({mark}): {rule.brief}")


def _meetings(events: list[ev.Event], fight: Fight) -> Iterator[Meeting]:
    """The rules behind the events that the player could see."""
    player, roll = fight.player, None
    hidden = {f.id for f in fight.fighters.values() if f.hidden and f.side is not Side.HERO}
    for event in events:
        actor, who, target = (getattr(event, role, None) for role in ("actor", "who", "target"))
        if isinstance(event, ev.Attack | ev.Check):
            roll = event if {event.actor, event.target or player} <= fight.fighters.keys() else None
        elif isinstance(event, ROUTINE):
            roll = None
        if isinstance(event, ev.Revealed):
            hidden.discard(event.who)
        if (actor or who) in hidden:
            continue
        own = (roll.actor if roll else actor or who) == player and not isinstance(event, ev.TurnBegan)
        felt = own or player in (who, target)
        for rule in filter(None, map(rulebook.rule, event.rules)):
            routine = isinstance(event, ROUTINE) or rule.id == CATCH_ALL
            yield Meeting(rule, Bearing(0 if routine else 1 + felt), own, roll)


def _is(part: Output, *kinds: Kind) -> bool:
    return isinstance(part, Line) and part.kind in kinds


def _after_the_story(reply: list[Output], start: int = 0) -> int:
    """Where the first telling of events from `start` stops: before a board, a question or the next scene."""
    end = None
    start = next((at for at in range(start, len(reply)) if isinstance(reply[at], ev.Event)), start)
    for at in range(start, len(reply)):
        if _is(reply[at], *TOLD):
            end = at + 1
        elif end and not (_is(reply[at], Kind.TEACHING) or _is_turn_heading(reply[at])):
            break
    return end or len(reply)


def _is_turn_heading(part: Output) -> bool:
    return isinstance(part, Line) and part.kind is Kind.HEADING and part.text in HEADINGS.values()
