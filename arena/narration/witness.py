"""How things stood at each event, worked back from the state after them all."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from arena.engine.state import events as ev
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Side
from arena.engine.state.steps import Act
from arena.engine.state.talk_events import Said
from arena.engine.state.view import knows
from arena.narration import effects, grammar

PLAIN_TO_SEE = (ev.TurnBegan, ev.Attack, ev.Down, ev.Revealed, ev.Thinned, ev.ChangedSides, Said)


@dataclass(frozen=True)
class Told:
    """What the narrator remembers from one call to the next."""

    passages: int = 0
    heard: tuple[int, ...] = ()  # checksums of the templates and sentences used
    player: str = ""
    heading: str = "hero"  # the side whose doings were last told
    turn: str = "hero"  # the side whose turn it is
    hidden: tuple[str, ...] = ()
    wounded: tuple[str, ...] = ()
    fallen: tuple[str, ...] = ()
    met: tuple[str, ...] = ()  # named in full already


def doer(event: ev.Event) -> str | None:
    who = getattr(event, "actor", None) or getattr(event, "who", None)
    return who if isinstance(who, str) else None


def _hides(event: ev.Event) -> bool:
    return isinstance(event, ev.Check) and event.purpose == Act.HIDE and event.outcome.hit


def _secrets(events: Sequence[ev.Event], fight: Fight) -> list[ev.Event]:
    """All that would give away a trap that a foe laid unwatched, or means to lay."""
    found: list[ev.Event] = []
    for at, event in enumerate(events):
        if isinstance(event, ev.Intends) and effects.is_secret(event.step, fight):
            found += [event] if fight[event.who].side is not Side.HERO else []
        elif isinstance(event, ev.PlaceChanged) and not knows(fight, Side.HERO, event.condition):
            laying = [e for e in events[:at] if isinstance(e, ev.Manoeuvre | ev.Check)][-2:]
            found += [event, *(e for e in laying if e.step and effects.is_secret(e.step, fight))]
    return found


class Witness:
    """Starts before the first event, and moves on with each one that it is shown."""

    def __init__(self, events: Sequence[ev.Event], fight: Fight, told: Told) -> None:
        self.fight = fight
        self.player = _first_player(events, fight, told)
        self.wounded = set(told.wounded)
        cast = fight.fighters.values()
        self.members = {fighter.id: fighter.members for fighter in cast}
        self.sides = {fighter.id: fighter.side for fighter in cast}
        self.tags = {prop.id: prop.tags for prop in fight.props.values()}
        # A fall or the end of the fight uncovers the hidden without an event that says so.
        self.hidden = {f.id for f in cast if f.hidden or (f.id in told.hidden and (f.out or fight.over))}
        self.fallen = {fighter.id for fighter in cast if fighter.out and fighter.id in told.fallen}
        self.caught = {f.id for f in cast if any(status.roots for status in f.conditions)}
        self.secrets = _secrets(events, fight)
        for event in reversed(events):
            if isinstance(event, ev.StatusGained | ev.StatusEnded) and event.status.roots:
                self._catch(event.who, isinstance(event, ev.StatusEnded))
            elif isinstance(event, ev.Thinned):
                self.members[event.who] = event.left + event.lost
            elif isinstance(event, ev.ChangedSides):
                self.sides[event.who] = self.sides[event.who].other
            elif isinstance(event, ev.Revealed):
                self.hidden.add(event.who)
            elif isinstance(event, ev.PropChanged) and event.was:
                self.tags[event.prop] = event.was
            elif _hides(event):
                self.hidden.discard(doer(event) or "")

    def see(self, event: ev.Event) -> None:
        match event:
            case ev.TookOver(who):
                self.player = who
            case ev.Thinned(who, _, left) if left:  # the last of them fall under the name that they had
                self.members[who] = left
            case ev.ChangedSides(who):
                self.sides[who] = self.sides[who].other
            case ev.Revealed(who):
                self.hidden.discard(who)
            case ev.Down(who):
                self.hidden.discard(who)
                self.fallen.add(who)
            case ev.Attack(target=who, harm=harm) | ev.Suffered(who, harm) if harm:
                self.wounded.add(who)
            case ev.Check(who) if _hides(event):
                self.hidden.add(who)
            case ev.StatusGained(who, status) | ev.StatusEnded(who, status) if status.roots:
                self._catch(who, isinstance(event, ev.StatusGained))
            case ev.End():
                self.hidden.clear()

    def _catch(self, who: str, caught: bool) -> None:
        self.caught = self.caught | {who} if caught else self.caught - {who}

    def unseen(self, who: str | None) -> bool:
        return who in self.hidden and self.sides[who or ""] is not Side.HERO

    def misses(self, event: ev.Event) -> bool:
        """Whether it is done where the heroes cannot see. A roll that the rules set against them is shown."""
        if any(event is secret for secret in self.secrets):
            return True
        opposed = isinstance(event, ev.Check) and event.target and not event.step
        return self.unseen(doer(event)) and not (opposed or isinstance(event, PLAIN_TO_SEE))

    def noun(self, who: str) -> grammar.Noun:
        cast = self.fight.fighters
        return grammar.person(cast[who], who == self.player, self.members[who], cast.values())


def _first_player(events: Sequence[ev.Event], fight: Fight, told: Told) -> str:
    handover = next((at for at, event in enumerate(events) if isinstance(event, ev.TookOver)), None)
    if handover is None:
        return fight.player
    fallen = (e.who for e in reversed(events[:handover]) if isinstance(e, ev.Down))
    return told.player or next((who for who in fallen if fight[who].side is Side.HERO), "")
