"""Tells what happened: a paragraph for each fighter's doings, with its sums underneath."""

from __future__ import annotations

import re
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from arena.engine.state import events as ev
from arena.engine.state.fight import Fight
from arena.engine.state.steps import Step
from arena.narration import manoeuvres, own_deeds, replies
from arena.narration.happenings import Happening, Sums, happenings
from arena.narration.lines import Kind, Line
from arena.narration.remarks import Remarks
from arena.narration.teller import Teller
from arena.narration.templates import Passage
from arena.narration.witness import Told, Witness

__all__ = ["Anchor", "Telling", "Told", "narrate"]

HEADINGS = {"hero": "Hero Turn", "villain": "Villain Turn"}
AFTERMATH = (
    ev.StatusGained,
    ev.Dropped,
    ev.PropChanged,
    ev.GrewWise,
    ev.WindUpBroken,
    ev.SecondPhase,
    ev.Shoved,
    ev.PlaceChanged,
    ev.Triggered,
    ev.ItemBroken,
    ev.Spoiled,
)
SAID_ALONE = (ev.StatusEnded, ev.GrewWise, ev.Exposed)
PLAIN_CLAUSE = re.compile(r'(?:(?! and | but )[^,:.!?"])+\.')
LONGEST_JOINED = 120
FULL_PARAGRAPH = 200  # characters, after which the next deed starts a new one


class Anchor(NamedTuple):
    """Where an event is told: in its own line of sums, or else in a paragraph."""

    event: ev.Event
    line: Line
    fight: Fight  # as the telling left it, which a mode may since have replaced


class Telling(NamedTuple):
    lines: list[Line]
    told: Told
    places: list[Anchor]  # an event that goes unsaid has none


def narrate(
    events: Sequence[ev.Event], fight: Fight, told: Told, detail: str = "normal", taken: Sequence[Step] = ()
) -> Telling:
    """`fight` is the state after `events`. Give each call the `Told` that the last one returned.

    `taken` are the player's own steps that led to them.
    """
    if not events:
        return Telling([], told, [])
    witness = Witness(events, fight, told)
    teller = Teller(fight.stage.system, Random(f"prose {fight.seed} {told.passages}"), told.heard, told.met)
    page = _Page(teller, witness, told)
    found = manoeuvres.fold(happenings(events, witness, told.turn, detail, teller.voice.silent), fight)
    for happening in replies.fold(own_deeds.fold(found, taken, witness, teller.is_new), teller, witness):
        page.tell(happening)
    page.finish()
    now = Told(
        passages=told.passages + 1,
        heard=teller.heard,
        player=witness.player,
        heading=page.heading,
        turn=page.turn,
        hidden=tuple(sorted(witness.hidden)),
        wounded=tuple(sorted(witness.wounded)),
        fallen=tuple(sorted(witness.fallen)),
        met=tuple(sorted(teller.mentions.named)),
    )
    return Telling(page.lines, now, page.places)


def _joined(first: Passage, second: Passage, in_turn: bool) -> str | None:
    """Two short sentences about one fighter as one. `in_turn` says that the second comes after the first."""
    if (
        first.subject is None
        or first.subject != second.subject
        or not PLAIN_CLAUSE.fullmatch(first.predicate)
    ):
        return None
    if len(first.text) + len(second.predicate) > LONGEST_JOINED:
        return None
    if " and " not in second.predicate and (in_turn or "," not in second.predicate):
        return f"{first.text[:-1]} and {second.predicate}"
    return (
        f"{first.text[:-1]}, then {second.predicate}"
        if in_turn and " then " not in second.predicate
        else None
    )


def _labelled(sums: Sums, paragraph: list[Sums]) -> str:
    """With whose roll it is and whom it is at, where the paragraph's other rolls leave that in doubt."""
    names = {other.name for other in paragraph}
    targets = {other.target for other in paragraph if other.name == sums.name and other.target}
    parts = (len(names) > 1 and sums.name, len(targets) > 1 and sums.target and f"at {sums.target}")
    label = " ".join(part for part in parts if part)
    return f"{label}: {sums.text}" if label else sums.text


class _Page:
    def __init__(self, teller: Teller, witness: Witness, told: Told) -> None:
        self.teller, self.fight = teller, witness.fight
        self.remarks = Remarks(teller, witness)
        self.heading, self.turn = told.heading, told.turn
        self.lines: list[Line] = []
        self.story: list[Passage] = []
        self.sums: list[Sums] = []
        self.diceless: list[ev.Event] = []  # told in this paragraph, with no sums
        self.places: list[Anchor] = []
        self.yours = True  # the paragraph tells of the player's own move
        self.ending: Happening | None = None  # told last, after whatever the rules do as a fight ends
        self.unremarked: Happening | None = None  # a remark waits until all that came of it is told

    def tell(self, happening: Happening) -> None:
        # A ruleset's own events are, as a rule, more of what came of the deed.
        if not isinstance(happening.event, AFTERMATH) and type(happening.event).__module__ == ev.__name__:
            self._remark()
        match happening.event:
            case ev.TurnBegan():
                self._begin_turn(happening)
            case ev.End():
                self.close_paragraph()
                self.ending = self.unremarked = happening
                self.close_paragraph()
                self.heading = self.turn = "hero"
            case ev.Pressure() | ev.TookOver():
                self.close_paragraph()
                self._relate(happening)
                self.close_paragraph()
            case _:
                if self._stands_apart(happening):
                    self.close_paragraph()
                self._relate(happening)

    def _stands_apart(self, happening: Happening) -> bool:
        """A new deed leaves a full paragraph, and the player's own deeds share theirs with nobody."""
        event = happening.event
        chosen = isinstance(event, ev.Attack | ev.Check | ev.Manoeuvre) and event.step is not None
        if not (happening.beat.topic and (chosen or isinstance(event, ev.Moved | ev.Sprung))):
            return False
        yours = not happening.beat.facts.isdisjoint(("who=you", "actor=you"))
        changed_hands, self.yours = yours != self.yours, yours
        full = sum(len(passage.text) for passage in self.story) > FULL_PARAGRAPH
        return bool(self.sums) and (
            changed_hands or (full and (chosen or "then=attack" in happening.beat.facts))
        )

    def _relate(self, happening: Happening) -> None:
        passages = [passage for passage in map(self.teller.say, happening.beats) if passage.text]
        if (passages or happening.sums) and self.heading != self.turn:
            self.heading = self.turn
            self.lines.append(Line(Kind.HEADING, HEADINGS[self.turn]))
        for passage in passages:
            self._add(passage, happening)
        self.sums += happening.sums
        if passages and not happening.sums:
            self.diceless.append(happening.event)
        if self.unremarked is None or isinstance(happening.event, ev.SecondPhase):
            self.unremarked = happening

    def _add(self, passage: Passage, happening: Happening) -> None:
        may_join = self.story and not isinstance(happening.event, SAID_ALONE)
        if may_join and (joined := _joined(self.story[-1], passage, "after=moved" in happening.beat.facts)):
            self.story[-1] = Passage(joined)
        else:
            self.story.append(passage)

    def _remark(self) -> None:
        happening, self.unremarked = self.unremarked, None
        if happening and (remark := self.remarks.after(happening)):
            self.story.append(Passage(remark))

    def _begin_turn(self, happening: Happening) -> None:
        """Turns with no dice in them share a paragraph with the next."""
        yours = "who=you" in happening.beat.facts
        if self.sums or self.yours or yours or happening.side != self.turn:
            self.close_paragraph()
        self.yours, self.turn = yours, happening.side
        if yours:  # the board is its heading
            self.heading = self.turn

    def finish(self) -> None:
        self.close_paragraph()
        if self.ending and isinstance(end := self.ending.event, ev.End):
            written = self.fight.stage.endings.get(end.outcome)
            self.story.append(Passage(written) if written else self.teller.say(self.ending.beat))
            self.close_paragraph()

    def close_paragraph(self) -> None:
        self._remark()
        if text := " ".join(passage.text for passage in self.story).strip():
            self.lines.append(Line(Kind.STORY, text))
            self.places += [Anchor(event, self.lines[-1], self.fight) for event in self.diceless]
        for sums in self.sums:
            self.lines.append(Line(Kind.SUMS, _labelled(sums, self.sums)))
            self.places.append(Anchor(sums.event, self.lines[-1], self.fight))
        self.story, self.sums, self.diceless = [], [], []
        self.teller.new_paragraph()
