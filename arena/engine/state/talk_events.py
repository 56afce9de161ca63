"""What comes of talk: answers, things learned, promises and deals."""

from __future__ import annotations

from dataclasses import dataclass

from arena.engine.state.events import Event


@dataclass(frozen=True)
class Said(Event, name="said"):
    """A character answers the player."""

    who: str
    fact: str | None = None
    tone: str | None = None  # the `Subject` that they speak to, or else such as "shrug" or "busy"


@dataclass(frozen=True)
class Learned(Event, name="learned"):
    about: str
    fact: str
    text: str
    source: str | None = None  # someone else who gave it away


@dataclass(frozen=True)
class Promised(Event, name="promised"):
    """An offer of mercy, or a deal, has been agreed."""

    who: str
    target: str
    promise: str  # "mercy", "deal" or "surrender"


@dataclass(frozen=True)
class PromiseBroken(Event, name="promise_broken"):
    who: str
    target: str
    promise: str


@dataclass(frozen=True)
class DealProposed(Event, name="deal_proposed"):
    """A losing villain will give up, if allowed to go free. It stands for this round."""

    who: str
    leads: bool = False  # their followers would stand down too
    shifty: bool = False  # they will break it, unless leverage has landed on them
