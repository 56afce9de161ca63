"""A game in progress: it answers whatever the fight needs, until that is something only the player knows."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import ai.reader
from ai import tactics
from ai.reader import Memory, Reading
from arena.engine.flow import rounds
from arena.engine.flow.turns import END_TURN, Turn
from arena.engine.state.events import Attack, Check, Event, TurnBegan
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Side
from arena.engine.state.steps import Act, Step
from arena.engine.state.tasks import Answer, Choice, Decision, Refusal, Task, Throw, Thrown, keyed_dice
from arena.engine.state.view import view
from arena.narration import phrases
from arena.narration.board import board
from arena.narration.lines import Kind, Line
from arena.narration.narrator import Anchor, Told, narrate
from arena.narration.refusals import reason
from arena.narration.witness import Witness
from arena.session import gist, preferences
from arena.session.mode import Control, Mode
from arena.session.reply import Output, Record, in_words
from arena.session.scenes import for_reader
from arena.storage.profile import Profile

if TYPE_CHECKING:
    from arena.session.context import Reader

LEAD_UP = (Act.MOVE, Act.USE)
NO_ACTION = (Act.MOVE, Act.ORDER, Act.NONE)
UNMISSED = (Act.WAIT, Act.NONE)  # if the turn has no room for them


@dataclass(frozen=True)
class Options:
    difficulty: str = "normal"
    auto: bool = False
    own_dice: bool = False


@dataclass(frozen=True)
class Moment:
    """All that undo puts back."""

    fight: Fight
    told: Told = field(default_factory=Told)
    foe: str | None = None
    friend: str | None = None
    reading: Reading | None = None  # the last line that was played
    reading_at: int = 0  # the length of the log when it was
    queue: tuple[Step, ...] = ()  # the rest of that line
    queued_in: int = 0  # the round
    thrown: Thrown = ()  # real dice given so far for the throw at hand
    rolls: dict[str, Attack | Check] = field(default_factory=dict)  # everyone's last, the latest last
    picks: dict[str, tactics.Pick] = field(default_factory=dict)
    story: Any = None  # the mode's own
    logged: int = 0  # the length of the log


class Entry(NamedTuple):
    """One line that changed the game, and what came of it."""

    typed: str | None
    output: tuple[Line | Event | Record, ...]


@dataclass(frozen=True)
class Dialogue:
    """What a save keeps and undo does not put back."""

    question: Reading | None = None  # a line that waits on an answer or a yes
    unplayed: Reading | None = None  # the last deed typed, if it was refused or only asked about
    cited: tuple[str, ...] = ()  # the rules that refusals have named
    notes: dict[str, int] = field(default_factory=dict)  # the mode's own, such as the hints given
    spoken_of: tuple[str, ...] = ()  # what "it", "him" or "them" would mean


class Request(NamedTuple):
    """What a command asks of the session, which alone touches files."""

    verb: Literal["save", "load", "transcript"]
    name: str
    then_quit: bool = False


def singly(step: Step) -> list[Step]:
    """A step for each of its targets, for where the rules will not take them on one roll."""
    return [replace(step, target=who, others=()) for who in step.targets]


def _witnessed(events: list[Event], fight: Fight, told: Told) -> Iterator[Event]:
    witness = Witness(events, fight, told)
    for event in events:
        if not witness.misses(event):
            yield event
        witness.see(event)


class Game:
    def __init__(
        self,
        scene: Fight,
        options: Options,
        mode: Mode | None = None,
        profile: Profile | None = None,
        reader: Reader = ai.reader,
    ) -> None:
        self.scene, self.options, self.mode = scene, options, mode or Mode()
        self.profile, self.reader = profile or Profile.default(), reader
        self.preferences = preferences.load(self.profile)
        self.now = Moment(scene)
        self.past: list[Moment] = []
        self.log: list[Entry] = []
        self.dialogue = Dialogue()
        self.anchors: list[Anchor] = []  # where the reply at hand tells each event
        self.request: Request | None = None
        self.done = False
        self._before = self.now  # the line at hand started from here
        self._output: list[Output] = []
        self._untold: list[Event] = []
        self._taken: tuple[Step, ...] = ()  # the player's steps behind those events

    def at(self, moment: Moment) -> Game:
        """A game with no history that stands at this moment. Playing either leaves the other as it is."""
        twin = copy(self)
        twin.now = twin._before = moment
        twin.past, twin.log, twin.anchors, twin._output, twin._untold = [], [], [], [], []
        return twin

    @property
    def fight(self) -> Fight:
        return self.now.fight

    @property
    def seen(self) -> Fight:
        return view(self.fight, self.fight[self.fight.player].side)

    @property
    def memory(self) -> Memory:
        return Memory(self.now.foe, self.now.friend, self.preferences.taught, self.dialogue.spoken_of)

    @property
    def untold(self) -> tuple[Event, ...]:
        return tuple(self._untold)

    @property
    def settled(self) -> Moment:
        """Where the last whole line left the game."""
        return self._before

    def read(self, text: str) -> Reading:
        return gist.judged(self.reader.read(text, for_reader(self.seen), self.memory), self.fight)

    def restore(self, moments: list[Moment], log: list[Entry]) -> None:
        """Take up a saved game, whose present is the last of these moments."""
        *self.past, self.now = moments
        self.log, self._before = log, self.now

    def change(self, **changes: Any) -> None:
        self.now = replace(self.now, **changes)

    def remember(self, **changes: Any) -> None:
        if (dialogue := replace(self.dialogue, **changes)) != self.dialogue:
            self.dialogue = dialogue

    def played(self, reading: Reading) -> None:
        """Make this the line that `again` repeats and a correction takes back."""
        self.change(reading=reading, reading_at=len(self.log))
        self.remember(unplayed=None)

    # Output.

    def say(self, kind: Kind, text: str) -> None:
        if text:
            self.show([Line(kind, text)])

    def say_prose(self, kind: Kind, text: str) -> None:
        """A blank line parts paragraphs, and any other line break is only the author's editor."""
        for paragraph in re.split(r"\n\s*\n", text):
            self.say(kind, " ".join(paragraph.split()))

    def refuse(self, refusal: Refusal) -> None:
        """The rule behind it is named the first time only."""
        if refusal.rule and refusal.rule not in self.dialogue.cited:
            self.remember(cited=(*self.dialogue.cited, refusal.rule))
            self.say(Kind.WARNING, f"{reason(refusal)} (`rules {refusal.rule}`)")
        else:
            self.say(Kind.WARNING, reason(refusal))

    def show(self, output: Iterable[Output]) -> None:
        self.tell()
        self._output += output

    def report(self, *events: Event) -> None:
        """Narrate what a mode has brought about, as if it had come from the fight."""
        self._untold += events
        self.tell()

    def tell(self) -> None:
        """Narrate what has happened since the last telling. Only what the heroes saw goes any further."""
        events, taken, self._untold, self._taken = self._untold, self._taken, [], ()
        if not events:
            return
        witnessed = list(_witnessed(events, self.fight, self.now.told))
        lines, told, anchors = narrate(events, self.fight, self.now.told, self.preferences.detail, taken)
        rolls = dict(self.now.rolls)
        for roll in (event for event in witnessed if isinstance(event, Attack | Check)):
            rolls.pop(roll.actor, None)
            rolls[roll.actor] = roll
        self.change(told=told, rolls=rolls)
        self._output += [*witnessed, *lines]
        self.anchors += anchors
        if self._opens_turn(events):
            self._output.append(board(self.seen))
        self.mode.happened(self, events)

    def _opens_turn(self, events: list[Event]) -> bool:
        need, player = self.fight.need, self.fight.player
        began = any(isinstance(event, TurnBegan) and event.who == player for event in events)
        return began and isinstance(need, Turn) and need.who == player and bool(self.fight[player].actions)

    def reply(self, typed: str | None = None) -> list[Output]:
        """All that there is to show for a line. One that changed the game is logged, and can be undone."""
        self.tell()
        output, self._output = self._output, []
        if self.now is not self._before:
            if typed is not None:
                self.past.append(self._before)
            kept = (p for p in in_words(output) if not (isinstance(p, Line) and p.kind is Kind.BOARD))
            self.log.append(Entry(typed, tuple(kept)))
            self.change(logged=len(self.log))
            self._before = self.now
        return output

    # Play.

    def begin(self, scene: Fight) -> None:
        """Start a fight, and run it up to the player's first decision."""
        self.tell()
        self.remember(question=None, unplayed=None)
        fight, self._untold = rounds.begin(scene)
        self.change(fight=fight, foe=None, friend=None, reading=None, queue=(), rolls={}, picks={})
        self.run()

    def play(self, reading: Reading) -> None:
        before = self.now
        self.remember(question=None)
        self.change(queue=reading.steps, queued_in=self.fight.round)
        self.run()
        if self.fight is before.fight and self.now.story is before.story:
            self.now = before
        else:
            self.played(reading)

    def undo(self, lines: int = 1) -> int:
        lines = min(lines, len(self.past))
        if lines:
            self.now = self._before = self.past[-lines]
            del self.past[-lines:], self.log[self.now.logged :]
        self.remember(question=None, unplayed=None)
        return lines

    def answer(self, answer: Answer) -> None:
        need = self.fight.need
        fight, events = rounds.advance(self.fight, answer)
        self._untold += events
        self.change(fight=fight, thrown=() if isinstance(need, Throw) else self.now.thrown)

    def run(self) -> None:
        """Go on until the player is needed."""
        while not (self.done or self.paused):
            if self.options.auto and self._opens_turn(self._untold):
                self.tell()
            need = self.fight.need
            if self._is_players_move(need):
                if not self._move_player():
                    break
            elif not (need and self._answer_unasked(need)):
                break
        self.tell()

    @property
    def paused(self) -> bool:
        return self.mode.control(self) is Control.PAUSED

    def _is_players(self, who: str) -> bool:
        return who == self.fight.player and self.mode.control(self) is not Control.AI

    def _is_players_move(self, need: Task | None) -> bool:
        mine = isinstance(need, Turn) and self._is_players(need.who)
        return mine or need is None

    def _move_player(self) -> bool:
        """Take the line's next step. A turn ends by itself once its actions and its line are used up."""
        fight, queue = self.fight, self.now.queue
        spent = not fight[fight.player].actions
        if queue and (fight.round != self.now.queued_in or (spent and queue[0].act not in NO_ACTION)):
            if spent:
                self.answer(END_TURN)
                return True
            self._leave(queue)
        elif queue:
            self.change(queue=queue[1:])
            self._take(queue[0], queue[1:])
        elif spent:
            self.answer(END_TURN)
        else:
            return False
        return True

    def _take(self, step: Step, rest: tuple[Step, ...]) -> None:
        was_over = self.fight.over
        try:
            self.answer(step)
        except Refusal as refusal:
            if step.others:  # one at a time, then
                self.change(queue=(*singly(step), *rest))
            elif not (rest and step.act in LEAD_UP):
                self.change(queue=rest if step.act is Act.ORDER else ())  # nothing hangs on an order
                self.refuse(refusal)
            return
        self._taken += (step,)
        if self.fight.over and not was_over:
            self.change(queue=())
        if step.target and step.target != self.fight.player:
            opposed = self.fight[step.target].side is self.fight[self.fight.player].side.other
            self.change(**{"foe" if opposed else "friend": step.target})

    def _leave(self, steps: tuple[Step, ...]) -> None:
        self.change(queue=())
        left = [
            phrases.command(step, self.seen, self.fight.player) for step in steps if step.act not in UNMISSED
        ]
        if left and not self.fight.over:
            self.say(Kind.WARNING, f"That turn had no room for: {'; '.join(left)}.")

    def _answer_unasked(self, need: Task) -> bool:
        """Whether anyone but the player could answer. A fighter whose move is refused passes instead."""
        if (answer := self._automatic(need)) is None:
            return False
        try:
            self.answer(answer)
        except Refusal:
            self.answer(END_TURN)
        return True

    def _automatic(self, need: Task) -> Answer | None:
        if (staged := self.mode.stage(self, need)) is not None or self.paused:
            return staged
        match need:
            case Throw():
                return self._dice(need)
            case Choice() if not self._is_players(need.who):
                return need.options(self.fight)[0]
            case Decision():
                return self._decide(need)
        return None

    def _dice(self, throw: Throw) -> Thrown | None:
        """The seed's dice, with the player's real ones in their places once they have all been given."""
        keyed, own = keyed_dice(self.fight, throw), self.own_rolls()
        if len(self.now.thrown) < len(own):
            return None
        given = dict(zip(own, self.now.thrown, strict=True))
        return tuple(given.get(place) or faces for place, faces in enumerate(keyed))

    def own_rolls(self) -> list[int]:
        """The places, in the throw at hand, of the rolls that the player makes with real dice."""
        need = self.fight.need
        if not (isinstance(need, Throw) and self.options.own_dice) or self.options.auto:
            return []
        rolls = enumerate(need.rolls(self.fight))
        return [place for place, roll in rolls if roll.who == self.fight.player and roll.thrown.number]

    def _decide(self, need: Decision) -> Step:
        side = self.fight[need.who].side
        policy = tactics.DIFFICULTIES[self.options.difficulty if side is Side.VILLAIN else "normal"]
        pick = tactics.choose(view(self.fight, side), need.who, policy, str(self.fight.seed))
        afterthought = self.fight[need.who].acted and pick.step.act in (Act.WAIT, Act.MOVE)
        if isinstance(need, Turn) and not afterthought:
            self.change(picks=self.now.picks | {need.who: pick})
        return pick.step
