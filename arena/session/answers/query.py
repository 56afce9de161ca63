"""One question, with all that an answer may draw on."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property

from arena.engine.state.conditions import Condition
from arena.engine.state.fighters import Fighter, Side
from arena.engine.state.sheets import Item
from arena.engine.state.stage import Prop, Zone
from arena.engine.state.steps import Step
from arena.loading.spelling import stem
from arena.narration import grammar
from arena.session.answers import words
from arena.session.game import Game
from arena.session.reply import Output
from arena.session.scenes import for_reader

PRONOUNS = {
    "he": "he|him|his|hes|guy|man|fellow|dude|bloke",
    "she": "she|her|shes|girl|woman|lady",
    "they": "they|them|their|theyre",
}


class Query:
    """Its fight is the heroes' view, so an answer that keeps to it gives nothing away."""

    def __init__(self, game: Game, text: str, step: Step) -> None:
        self.game, self.text, self.step = game, text, step
        self.seen = game.seen
        self.me = self.seen[self.seen.player]
        self._mentions = game.reader.mentions(text, for_reader(self.seen))

    def asks(self, *cues: str) -> bool:
        return words.cued(self.text, *cues)

    def names(self, term: str) -> bool:
        """Whether a term is in the question, in any inflection."""
        return bool(_stems(term)) and f" {_stems(term)} " in f" {_stems(self.text)} "

    # What it points at.

    @cached_property
    def people(self) -> list[Fighter]:
        """Those whom it names, describes or calls by a pronoun, in order, without the player's hero."""
        named = self._named
        if not named and self.asks("the-hidden"):
            return [foe for foe in self.foes if foe.hidden]
        guessed = () if named or self.asks("plural") else filter(self._is_meant, self.step.targets)
        meant = tuple(who for who in (*named, *guessed) if who != self.me.id) or self._by_pronoun()
        return [
            self.seen[who] for who in dict.fromkeys(meant) if who in self.seen.fighters and who != self.me.id
        ]

    def _is_meant(self, who: str) -> bool:
        """The reader falls back on the foe at hand, so that guess needs a word that points at them."""
        fighter = self.seen.fighters.get(who)
        if not fighter or fighter.side is self.me.side:
            return True
        if self.asks("foes", "a-foe") or words.find("|".join(PRONOUNS.values()), self.text):
            return True
        if who not in (self.game.memory.last, self.game.memory.foe):
            return self.asks("another")
        marks = " ".join([fighter.persona.description, fighter.tier, *(item.name for item in fighter.items)])
        return any(self.names(word) for word in re.findall(r"\w{3,}", marks) if word.lower() != "the")

    @property
    def _named(self) -> list[str]:
        return [m.id for m in self._mentions if m.kind in ("foe", "ally")]

    @property
    def names_someone(self) -> bool:
        """Whether `people` is more than a guess."""
        return bool(self._named and self.people)

    def _by_pronoun(self) -> tuple[str, ...]:
        if self.asks("friend"):
            return tuple(f.id for f in self.seen.fighters.values() if f.side is self.me.side)
        said = next((p for p in ("he", "she") if words.find(PRONOUNS[p], self.text)), None)
        there = (foe.id for foe in self.foes if self.zone and foe.zone == self.zone.id)
        likely = (*there, self.game.memory.last, self.game.memory.foe, *(foe.id for foe in self.foes))
        cast = self.seen.fighters
        return tuple(who for who in likely if who in cast and cast[who].persona.pronoun == said)[:1]

    @property
    def subject(self) -> Fighter:
        """The first whom it points at, or else the player's hero."""
        return self.people[0] if self.people else self.me

    @property
    def of_me(self) -> bool:
        return self.asks("me") or self.step.target == self.me.id or self._mentioned("me") is not None

    @property
    def foe(self) -> Fighter | None:
        return next((who for who in self.people if who in self.foes), None)

    @property
    def me_first(self) -> bool:
        """Whether the player's hero comes up before anyone else does."""
        first = min((m.start for m in self._mentions if m.kind in ("foe", "ally")), default=len(self.text))
        opening = words.find("|".join([words.table("cues")["me"], *PRONOUNS.values()]), self.text[:first])
        return opening is not None and words.cued(opening[0], "me")

    @property
    def prop(self) -> Prop | None:
        return self.seen.props.get(self._mentioned("prop") or self.step.prop or "")

    @property
    def zone(self) -> Zone | None:
        return self.seen.stage.zones.get(self._mentioned("place") or self.step.place or "")

    @cached_property
    def items(self) -> list[Item]:
        """Those that it calls by a word of their names, or else by an alias. The subject's go first."""
        holders = (self.subject, *self.seen.fighters.values())
        every = [*(item for who in holders for item in who.items), *(item for _, item in self.seen.loose)]
        named = [item for item in every if self.names(grammar.head_word(item.name)) or self.names(item.name)]
        found = named or [item for item in every if any(map(self.names, (item.kind, *item.aliases)))]
        found = found or [item for item in every if item.id in self.game.memory.spoken_of and self.asks("it")]
        return list({item.id: item for item in reversed(found)}.values())[::-1]

    @cached_property
    def condition(self) -> Condition | None:
        """The one that it names, of a fighter, a place or a prop. Those in play go first."""
        seen = self.seen
        borne = [c for fighter in seen.fighters.values() for c in self.conditions(fighter)]
        lying = [c for conditions in seen.places.values() for c in conditions]
        traits = [c for fighter in seen.fighters.values() for c in fighter.sheet.conditions]
        known = [*borne, *lying, *traits, *seen.stage.conditions.values()]
        names = ((c, name) for c in known for name in (grammar.bare(c.name), c.label) if name)
        patterns = [(c, re.escape(name.lower())) for c, name in names]
        patterns += [(c, everyday) for c in known if (everyday := words.table("conditions").get(c.id))]
        return next((c for c, pattern in patterns if words.find(pattern, self.text)), None)

    @property
    def stranger(self) -> bool:
        """Whether it is about something that the scene does not list."""
        listed = self.people or self.prop or self.zone or self.items or self.condition
        return bool(self.step.words.thing) and not listed

    def _mentioned(self, kind: str) -> str | None:
        return next((m.id for m in self._mentions if m.kind == kind), None)

    # The scene.

    @property
    def foes(self) -> list[Fighter]:
        return self.seen.standing(Side.VILLAIN)

    @property
    def foes_in_view(self) -> list[Fighter]:
        return [foe for foe in self.foes if not foe.hidden]

    def unseen(self, fighter: Fighter) -> bool:
        return fighter.hidden and fighter.side is not self.me.side

    def conditions(self, fighter: Fighter) -> tuple[Condition, ...]:
        """None of a hidden foe's, which could tell where they have been."""
        return () if self.unseen(fighter) else tuple(map(self._with_text, fighter.conditions))

    def _with_text(self, condition: Condition) -> Condition:
        usual = self.seen.stage.conditions.get(condition.id)
        return replace(condition, text=usual.text) if usual and not condition.text else condition

    # Wording.

    def name(self, fighter: Fighter) -> str:
        return self._noun(fighter).name

    def listed(self, fighters: Iterable[Fighter]) -> str:
        return grammar.listed(map(self.name, fighters))

    def place(self, zone: str) -> str:
        return self.seen.stage.zones[zone].name

    def say(self, key: str, who: Fighter | None = None, **slots: object) -> str:
        """A sentence of content/answers.toml. `who` fills {who}, {whose}, {is} and {has}."""
        if who:
            noun = self._noun(who)
            slots |= {"who": noun.name, "whose": grammar.possessive(noun.name)}
            slots |= {
                "is": grammar.conjugate("be", noun.plural),
                "has": grammar.conjugate("have", noun.plural),
            }
        return words.phrase(key, **slots)

    def _noun(self, fighter: Fighter) -> grammar.Noun:
        return grammar.person(fighter, you=fighter.id == self.me.id, members=2)

    def shown_by(self, command: Callable[[Game], object]) -> list[Output]:
        """What a free command would show."""
        twin = self.game.at(self.game.now)
        command(twin)
        return twin.reply()


def _stems(text: str) -> str:
    return " ".join(stem(word) for word in "".join(c if c.isalnum() else " " for c in text.lower()).split())
