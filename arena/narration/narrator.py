"""Tells what happened: a paragraph for each fighter's doings, with its sums underneath."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from arena.engine import events as ev
from arena.engine.fight import Fight
from arena.narration.beats import Moment, moments
from arena.narration.lines import Kind, Line
from arena.narration.remarks import Remarks
from arena.narration.voices import Teller
from arena.narration.witness import Told, Witness

__all__ = ["DETAILS", "Told", "narrate"]

DETAILS = ("brief", "normal", "verbose")
HEADINGS = {"hero": "Hero Turn", "villain": "Villain Turn"}


def narrate(
    events: Sequence[ev.Event], fight: Fight, told: Told, detail: str = "normal"
) -> tuple[list[Line], Told]:
    """`fight` is the state after `events`. Give each call the `Told` that the last one returned."""
    if not events:
        return [], told
    witness = Witness(events, fight, told)
    teller = Teller(fight.stage.system, Random(f"prose {fight.seed} {told.passages}"), told.heard)
    page = _Page(teller, witness, told)
    for moment in moments(events, witness, told.turn, detail, teller.voice.silent):
        page.tell(moment)
    page.close_paragraph()
    return page.lines, Told(
        told.passages + 1,
        teller.heard,
        witness.player,
        page.heading,
        page.turn,
        tuple(sorted(witness.hidden)),
        tuple(sorted(witness.wounded)),
    )


class _Page:
    def __init__(self, teller: Teller, witness: Witness, told: Told) -> None:
        self.teller, self.fight = teller, witness.fight
        self.remarks = Remarks(teller, witness)
        self.heading, self.turn = told.heading, told.turn
        self.lines: list[Line] = []
        self.story: list[str] = []
        self.sums: list[tuple[str, str]] = []
        self.yours = True  # the paragraph tells of the player's own move

    def tell(self, moment: Moment) -> None:
        if isinstance(moment.event, ev.TurnBegan):
            self._begin_turn(moment)
            return
        if isinstance(moment.event, ev.End):
            self._end(moment, moment.event.outcome)
            return
        if isinstance(moment.event, ev.Pressure | ev.TookOver):
            self.close_paragraph()
        passages = [*map(self.teller.say, moment.beats), self.remarks.after(moment)]
        if (any(passages) or moment.sums) and self.heading != self.turn:
            self.close_paragraph()
            self.heading = self.turn
            self.lines.append(Line(Kind.HEADING, HEADINGS[self.turn]))
        self.story += filter(None, passages)
        self.sums += moment.sums

    def _begin_turn(self, moment: Moment) -> None:
        """Turns with no dice in them share a paragraph with the next."""
        yours = "who=you" in moment.beat.facts
        if self.sums or self.yours or yours or moment.side != self.turn:
            self.close_paragraph()
        self.yours, self.turn = yours, moment.side
        if yours:  # the board is its heading
            self.heading = self.turn

    def _end(self, moment: Moment, outcome: str) -> None:
        self.close_paragraph()
        self.story += filter(None, [self.remarks.after(moment)])
        self.story += filter(None, [self.fight.stage.endings.get(outcome) or self.teller.say(moment.beat)])
        self.close_paragraph()
        self.heading = self.turn = "hero"

    def close_paragraph(self) -> None:
        if self.story:
            self.lines.append(Line(Kind.STORY, " ".join(self.story)))
        labelled = len({name for name, _ in self.sums}) > 1
        self.lines += [
            Line(Kind.SUMS, f"{name}: {text}" if labelled and name else text) for name, text in self.sums
        ]
        self.story, self.sums = [], []
        self.teller.new_paragraph()
