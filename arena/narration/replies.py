"""What a character says back to the player: their author's line first, and then one of their kind's."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import takewhile

from arena.engine.actions import knowledge, terms
from arena.engine.state import events as ev
from arena.engine.state.fighters import Fighter, Side
from arena.engine.state.sheets import Fact
from arena.engine.state.steps import SOCIAL, Act, How, Step, Subject
from arena.engine.state.talk_events import Learned, Said
from arena.loading.spelling import stem
from arena.narration import grammar, talk
from arena.narration.facts import Beat
from arena.narration.happenings import Happening
from arena.narration.retelling import listed
from arena.narration.teller import Teller
from arena.narration.witness import Witness

Rolled = ev.Attack | ev.Check | ev.Manoeuvre

OCCASIONS = {  # of failure, and of success
    Act.PERSUADE: ("unpersuaded", "persuaded"),
    Act.DECEIVE: ("unfooled", "fooled"),
    Act.INTIMIDATE: ("uncowed", "cowed"),
}
SAID_ONCE = ("shrug", Subject.RETORT, Subject.GREETING)  # any other answer bears repeating


def fold(found: list[Happening], teller: Teller, witness: Witness) -> list[Happening]:
    """Give each answer its words, and put a reply in place of what came of each of the player's speeches."""
    replies, last = Replies(teller, witness), None
    for at, happening in enumerate(found):
        event = happening.event
        if isinstance(event, Said):
            happening.beat = replies.answer(event, happening.beat)
        elif isinstance(event, Rolled) and event.actor == witness.player and happening.beat.topic:
            step = event.step
            if step and step.act in SOCIAL and not step.power and step != last:
                last = step
                replies.to_speech(happening, step, _sequel(found[at + 1 :], step))
    return found


def _sequel(later: list[Happening], step: Step) -> list[Happening]:
    """All that came of the step."""

    def follows(happening: Happening) -> bool:
        event = happening.event
        return (
            event.step in (step, None) if isinstance(event, Rolled) else not isinstance(event, ev.TurnBegan)
        )

    return list(takewhile(follows, later))


def _landed(event: ev.Event) -> bool:
    if isinstance(event, ev.Manoeuvre):
        return event.success
    return isinstance(event, ev.Attack | ev.Check) and event.outcome.hit


class Replies:
    def __init__(self, teller: Teller, witness: Witness) -> None:
        self.teller, self.witness, self.fight = teller, witness, witness.fight

    def answer(self, said: Said, beat: Beat) -> Beat:
        speaker, tone = self.fight[said.who], said.tone or ""
        if tone == Subject.DECLINE:  # of their terms: the occasion of that name is about a challenge
            return beat
        own = speaker.persona.lines.get("shrug" if tone == Subject.LORE else tone, ())
        if not own and (fact := speaker.persona.fact(said.fact)):
            own = (fact.says or f"[{fact.text}]",)
        if line := self._fresh(own):
            return beat.but(beat.topic, **talk.uttered(line))
        if own and tone not in SAID_ONCE:
            return beat.but(beat.topic, "again", **talk.uttered(own[0]))
        mute = not knowledge.speaks(speaker)
        line = (
            self._fresh(speaker.persona.lines.get("shrug", ())) if mute else self._stock(speaker, tone, beat)
        )
        return beat.but(beat.topic, **talk.uttered(line)) if line else beat

    def to_speech(self, speech: Happening, step: Step, sequel: list[Happening]) -> None:
        hearer = self.fight.fighters.get(step.target or "")
        if hearer is None or "target=foe" not in speech.beat.facts:
            return
        if step.ploy is How.DISGUISE:
            self._tell_who_is_fooled(speech, sequel)
        elif step.ploy and speech.beat.topic == "check":
            speech.beat = speech.beat.but("challenge")
        hit = _landed(speech.event)
        ends = [
            each
            for each in sequel
            if isinstance(each.event, ev.Down | ev.ChangedSides) and each.event.who == hearer.id
        ]
        for end in ends if step.kindly else ():
            end.beat = end.beat.but(end.beat.topic, "kindly")
        facts = (speech.result or speech.beat).facts & {"dire", "close"}
        facts |= {*talk.nature(hearer), step.act, *step.how, "hit" if hit else "miss"}
        facts |= {f"who={f.partition('=')[2]}" for f in speech.beat.facts if f.startswith("target=")}
        beat = Beat("reply", facts, {"who": speech.beat.slots["target"]})
        silenced = any(Act.PERSUADE in each.forbids for each in hearer.conditions)
        spoken = step.words.text or step.gist.fact
        learned = {each.event.fact for each in sequel if isinstance(each.event, Learned)}
        occasion, line = "", ""
        if spoken and not silenced:
            occasion, line = self._on_a_fact(hearer, step, hit, bool(ends), learned)
            occasion, line = (occasion, line) if line else self._reply(hearer, step, hit, bool(ends), beat)
        if line:
            speech.reply = beat.but("reply", f"on={occasion}", **talk.uttered(line))
            speech.result = speech.result if step.ploy is How.DISGUISE else None
        elif step.ploy is How.CHALLENGE:
            speech.result = beat.but("challenged")
        for each in (speech, *sequel) if line or step.kindly else ():
            each.answered = not isinstance(each.event, ev.Down | ev.End)
            if step.kindly and each.result and each.result.topic == "great_success":
                each.result = None
            if step.ploy and isinstance(each.event, ev.Spoiled):
                each.beat = Beat("")

    def _on_a_fact(
        self, hearer: Fighter, step: Step, hit: bool, ends: bool, learned: set[str]
    ) -> tuple[str, str]:
        """The occasion and the author's line, for words that touch a fact. `learned` are the new facts."""
        fact = hearer.persona.fact(step.gist.fact or step.gist.topic)
        if fact is None or step.sort == "tell" or step.is_gambit:
            return "", ""
        only_asks = fact.kind == "want" and step.effect == "demand" and How.OFFER not in step.how
        if step.words.text and (only_asks or not _mentions(step, fact)):
            if not _has_words(step):
                return "", ""
            if fact.id in learned:  # a lucky guess, which the reply must not take for more than was said
                return "reminded", "" if ends else self._fresh([fact.says])
        line = self._fresh(_on_the_fact(fact, step, hit))
        if line and step.ploy is How.CHALLENGE and hit and not ends:
            return "duel", f"{line} {self._fresh(hearer.persona.lines.get('duel', ()))}".strip()
        return OCCASIONS[step.act][hit] if fact.kind == "lore" else "moved" if hit else "unmoved", line

    def _reply(self, hearer: Fighter, step: Step, hit: bool, ends: bool, beat: Beat) -> tuple[str, str]:
        """The occasion and the line. Some outcomes speak for themselves, and get none."""
        occasion = _occasion(step, hit, ends)
        if occasion == "haggle":
            return occasion, self._haggle(hearer, hit, beat)
        own = self._fresh(hearer.persona.lines.get(occasion, ()))
        return occasion, own or self._stock(hearer, occasion, beat)

    def _haggle(self, hearer: Fighter, hit: bool, beat: Beat) -> str:
        """A yes-but or a no, and then what they would rather have."""
        want = terms.price(self.fight, hearer)
        hint = self._fresh(hearer.persona.lines.get("haggle") or (want.says,)) if want else ""
        return f"{self._stock(hearer, 'tempted' if hit else 'untempted', beat)} {hint}".strip()

    def _tell_who_is_fooled(self, first: Happening, sequel: list[Happening]) -> None:
        """One telling for all the rolls."""
        rolls = [each for each in (first, *sequel) if isinstance(each.event, ev.Check) and each.event.step]
        groups = {
            name: [each.beat.slots["target"] for each in rolls if _landed(each.event) == hit]
            for name, hit in (("fooled", True), ("unfooled", False))
        }
        slots = {name: grammar.together(nouns) for name, nouns in groups.items() if nouns}
        first.result = Beat("disguised", slots=slots)
        first.beat = first.beat.but("disguise") if first.beat.topic == "check" else first.beat
        for each in sequel:
            if isinstance(each.event, ev.Check | ev.StatusGained | ev.Spoiled):
                each.beat, each.result = Beat(""), None

    def _fresh(self, lines: Iterable[str]) -> str:
        return next((line for line in lines if line and self.teller.first_time(line)), "")

    def _stock(self, speaker: Fighter, occasion: str, beat: Beat) -> str:
        if not knowledge.speaks(speaker):
            return ""
        side = "hostile" if speaker.side is Side.VILLAIN else "friendly"
        line = self.teller.say(beat.but(f"replies_{occasion}", side), aside=True).text
        answers = [fact.says for fact in speaker.persona.facts]
        return line.upper() if answers and all(map(str.isupper, answers)) else line


def _has_words(step: Step) -> bool:
    """Whether anything is said, in quotation marks or reported."""
    reported = not (listed("speaking") | listed("swaying") - {"distract", "lure"}).isdisjoint(
        step.words.text.lower().split()
    )
    return bool(step.words.speech or reported or not step.effect)


def _mentions(step: Step, fact: Fact) -> bool:
    """Whether the line has a telling word in common with what the author wrote of the fact."""

    def stems(*texts: str) -> set[str]:
        words = set(re.findall(r"[a-z]{3,}", " ".join(texts).lower()))
        return set(map(stem, words - listed("no_verbs") - listed("everyday")))

    written = stems(fact.id, fact.text, fact.says, fact.moved, *fact.cues) - stems(step.target or "")
    return not written.isdisjoint(stems(step.words.speech or step.words.text))


def _on_the_fact(fact: Fact, step: Step, hit: bool) -> tuple[str, ...]:
    """A want's replies are written for one who holds it out, and would not suit one who jeers at it."""
    jeers = fact.kind == "want" and step.act is Act.INTIMIDATE
    written = "" if jeers else fact.moved if hit else fact.unmoved
    return (written or fact.says,)


def _occasion(step: Step, hit: bool, ends: bool) -> str:
    if step.is_gambit:  # its author has told what comes of it
        return ""
    if step.ploy is How.CHALLENGE:
        return "duel" if hit else "decline"
    if step.ploy is How.DISGUISE:
        return "passed" if hit else "unfooled"
    if hit and (step.effect == "demand" or ends):
        return "agree" if (step.effect or step.kindly) and step.sort != "tell" else ""
    if How.OFFER in step.how and not step.gist.fact:
        return "haggle"
    if step.effect == "demand":
        return "refuse" if step.act is Act.INTIMIDATE else "unpersuaded"
    if step.effect and (hit or not step.words.speech):
        return ""
    return OCCASIONS[step.act][hit]
