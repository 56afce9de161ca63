"""The coach at the player's elbow: a note when a rule first matters, and the recap after a fight.

It stands outside the game and adds lines to a finished reply, so no event, save or undo depends on it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from arena.engine.ruleset import FATES
from arena.engine.state import events as ev
from arena.engine.state.fight import Fight
from arena.engine.state.steps import Act
from arena.loading import rulebook
from arena.loading.rulebook import Rule
from arena.narration.board import Board
from arena.narration.lines import Kind, Line
from arena.narration.narrator import HEADINGS, Anchor
from arena.narration.witness import doer
from arena.session.coach import progress, recap
from arena.session.game import Game
from arena.session.reply import Output
from arena.storage.profile import Profile

MARKS = {"source": "source", "ruling": "our ruling", "house": "our house rule"}
ROLLS = (ev.Attack, ev.Check)
ON_THE_BOARD = (ev.RoundBegan, ev.TurnBegan, ev.Intends)
ROUTINE = (*ON_THE_BOARD, ev.Moved)
CATCH_ALL = "arena.acts"  # it says less than any rule beside it
STUNTS = "arena.stunts"  # it also stands behind the statuses that a chapter lacks
TOLD = (Kind.STORY, Kind.SUMS)


class Bearing(IntEnum):
    ROUTINE = 0
    WATCHED = 1
    FELT = 2  # done by the player, or to them


class Meeting(NamedTuple):
    rule: Rule
    bearing: Bearing
    own: bool  # it shaped the player's own move
    event: ev.Event


class Coach:
    def __init__(self, profile: Profile, notes: bool = True) -> None:
        self._notes = notes
        self._profile = profile
        self._progress = progress.load(self._profile)
        self._times: Counter[str] = Counter()  # met in this game
        self._noted_in: object = None  # the turn of the last note
        self._before: Fight | None = None  # as the last reply left it
        self._was_quiet = False

    def annotate(self, game: Game, reply: list[Output]) -> list[Output]:
        """The reply with the coach's lines in their places. Give it every reply, in order."""
        before, fight = self._before, self._before or game.fight
        teaching = game.mode.about(game).teaching
        quiet, self._before, self._was_quiet = self._was_quiet or teaching, game.fight, teaching
        if game.options.auto:
            return reply
        reply, speaking = list(reply), game.preferences.coach and not quiet
        met = list(_meetings([part for part in reply if isinstance(part, ev.Event)], fight))
        spots = _spots(reply, game.anchors) if speaking and self._notes else {}
        shown = [each for each in met if id(each.event) in spots and _illustrates(each, fight.player)]
        chosen = self._choose(shown, fight, opening=before is None)
        if chosen:
            reply.insert(spots[id(chosen.event)], note(chosen.rule))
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

        def rank(meeting: Meeting) -> tuple[int, ...]:
            rule, diceless = meeting.rule.id, not isinstance(meeting.event, ROLLS)
            return -meeting.bearing, self._times[rule], not meeting.own, order.get(rule, len(order)), diceless

        chosen = min(new, key=rank, default=None)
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
            progress.record_play(self._profile, seen, used, noted)


def _spots(reply: list[Output], anchors: list[Anchor]) -> dict[int, int]:
    """Where a note on each event would go, by the event's identity: under the line that shows it."""
    under = {id(part): at for at, part in enumerate(reply, 1)}
    spots = {id(event): under[id(line)] for event, line, _ in anchors if id(line) in under}
    if board := [at for at, part in enumerate(reply, 1) if isinstance(part, Board)]:
        spots |= {id(part): board[-1] for part in reply if isinstance(part, ON_THE_BOARD)}
    return spots


def _illustrates(meeting: Meeting, player: str) -> bool:
    """An event may cite a rule that it is no example of, as "+1 Snared" cites the stunt behind it."""
    match meeting.event:
        case ev.Attack(step=step) | ev.Check(step=step) if meeting.rule.id == STUNTS:
            return step is not None and step.act is Act.STUNT
        case ev.Down(how=how):
            return how not in FATES.values()  # talked out of the fight, whatever their wounds
        case ev.TurnBegan(who):
            return who == player
    return meeting.rule.id != STUNTS and not isinstance(meeting.event, ev.StatusEnded)


def note(rule: Rule) -> Line:
    mark = MARKS[rule.kind] + (", partly our ruling" if rule.kind == "source" and rule.ruling else "")
    return Line(Kind.TEACHING, f"New rule, {rule.title} ({mark}): {rule.brief}")


def _meetings(events: list[ev.Event], fight: Fight) -> Iterator[Meeting]:
    """The rules behind these events."""
    player, roller = fight.player, None  # what follows a roll is its maker's doing
    for event in events:
        if isinstance(event, ROLLS):
            roller = event.actor if {event.actor, event.target or player} <= fight.fighters.keys() else None
        elif isinstance(event, ROUTINE):
            roller = None
        own = (roller or doer(event)) == player and not isinstance(event, ev.TurnBegan)
        felt = own or player in (getattr(event, "who", None), getattr(event, "target", None))
        bearing = Bearing.FELT if felt else Bearing.WATCHED
        for rule in filter(None, map(rulebook.rule, event.rules)):
            routine = isinstance(event, ROUTINE) or rule.id == CATCH_ALL
            yield Meeting(rule, Bearing.ROUTINE if routine else bearing, own, event)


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
