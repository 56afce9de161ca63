"""What fighters say as they fight: their author's lines first, and then those of their kind."""

from __future__ import annotations

from arena.engine.dice.contests import Verdict
from arena.engine.state import events as ev
from arena.engine.state.fighters import Fate, Fighter, Side, Tier
from arena.narration import grammar
from arena.narration.facts import Beat, beat_of, speaks
from arena.narration.grammar import Noun
from arena.narration.happenings import Happening
from arena.narration.teller import Teller
from arena.narration.witness import Witness

CHATTER = {"hit": 0.4, "miss": 0.4, "hurt": 0.45}  # how often; the great occasions always get a line
BARKS = frozenset({*CHATTER, "opening", "phase", "defeat", "victory"})  # the occasions that are no reply
MOST_CHATTER = 1  # remarks between two lines of the player's
RANKS = (Tier.LEGEND, Tier.BOSS, Tier.HERO, Tier.LIEUTENANT, Tier.ELITE, Tier.MOB, Tier.MINION)


class Remarks:
    def __init__(self, teller: Teller, witness: Witness) -> None:
        self.teller, self.witness, self.fight = teller, witness, witness.fight
        self.spoke: list[str] = []

    def after(self, happening: Happening) -> str:
        who, occasion = self._occasion(happening)
        if who is None or happening.answered or self.witness.unseen(who) or "several" in happening.beat.facts:
            return ""
        beat = self._about(who, happening)
        if "who=you" in beat.facts:
            return ""
        if occasion in CHATTER:
            busy = who in self.spoke or len(self.spoke) >= MOST_CHATTER or self.fight[who].out
            if busy or self.teller.chance.random() > CHATTER[occasion]:
                return ""
        if not (line := self._line(self.fight[who], occasion, beat)):
            return ""
        self.spoke.append(who)
        return self.teller.say(beat.but("remark", f"on={occasion}", speech=Noun(grammar.quoted(line)))).text

    def _about(self, who: str, happening: Happening) -> Beat:
        """The happening's facts, with the speaker as they then were in the slot `who`."""
        beat = happening.result or happening.beat
        slot = next((name for name, noun in beat.slots.items() if noun.who == who), None)
        if slot is None:
            return beat_of(ev.Waited(who), self.witness)
        theirs = {f"who={fact.partition('=')[2]}" for fact in beat.facts if fact.startswith(f"{slot}=")}
        return Beat("remark", beat.facts | theirs, {"who": beat.slots[slot]})

    def _line(self, speaker: Fighter, occasion: str, beat: Beat) -> str:
        own = [
            line
            for line in speaker.persona.lines.get(occasion, ())
            if self.teller.is_new(grammar.quoted(line))
        ]
        if own:
            line = own[int(self.teller.chance.random() * len(own))]
            self.teller.remember(grammar.quoted(line))
            return line
        if _has_barks(speaker) or "who=foe" not in beat.facts or not speaks(speaker):
            return ""  # stock lines would be out of character
        return self.teller.say(beat.but(f"says_{occasion}"), aside=True).text

    def _occasion(self, happening: Happening) -> tuple[str | None, str]:
        match happening.event:
            case ev.Initiative():
                return self._spokesman("opening"), "opening"
            case ev.End(outcome) if outcome in ("lost", "surrendered"):
                return self._spokesman("victory"), "victory"
            case ev.SecondPhase(who):
                return who, "phase"
            case ev.Down(who) if (
                "kindly" in happening.beat.facts and "agree" in self.fight[who].persona.lines
            ):
                return who, "relent"
            case ev.Down(who, how) if how != Fate.KILLED:
                return who if self.fight[who].named or _has_barks(self.fight[who]) else None, "defeat"
            case ev.Thinned(who, _, left) if left:
                return who, "hurt"
            case ev.Attack(actor, target) if (
                happening.result and happening.event.outcome.verdict is not Verdict.TIE
            ):
                if "wound" in happening.result.facts and "target=foe" in happening.result.facts:
                    return target, "hurt"
                return actor, "hit" if "wound" in happening.result.facts else "miss"
        return None, ""

    def _spokesman(self, occasion: str) -> str | None:
        able = [f for f in self.fight.standing(Side.VILLAIN) if occasion in f.persona.lines or speaks(f)]
        seen = [fighter for fighter in able if not fighter.hidden]
        first = min(seen, key=lambda f: (occasion not in f.persona.lines, RANKS.index(f.tier)), default=None)
        return first.id if first else None


def _has_barks(fighter: Fighter) -> bool:
    return not BARKS.isdisjoint(fighter.persona.lines)
