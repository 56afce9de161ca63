"""Talk in words: a character's answer, the player's line retold, the notes, and lines to suggest."""

from __future__ import annotations

import re
from collections.abc import Iterator

from arena.engine.actions import knowledge
from arena.engine.state.events import Event
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.steps import MERCY, SOCIAL, Act, Step
from arena.engine.state.talk_events import Said
from arena.loading import vocabulary
from arena.loading.files import shipped
from arena.narration import grammar
from arena.narration.grammar import Noun
from arena.narration.lines import Kind, Line

OWN_CASE = 8  # words; a line as long as this makes a case of its own, which no stock argument may replace


def details(event: Event, fight: Fight) -> tuple[set[str], dict[str, Noun]]:
    """The facts and slots that talk adds to an event's beat."""
    step = getattr(event, "step", None)
    if isinstance(step, Step) and (step.act in SOCIAL or step.act is Act.TALK):
        facts = {f"subject={step.gist.subject}"} if step.gist.subject else set()
        if len(step.words.text.split()) >= OWN_CASE:
            facts.add("own_case")
        return facts, {}
    if not isinstance(event, Said):
        return set(), {}
    return nature(fight[event.who]), {}


def nature(speaker: Fighter) -> set[str]:
    personality = vocabulary.personality(speaker.persona.personality, speaker.tier)
    return {f"nature={personality}", "speaks" if knowledge.speaks(speaker) else "mute"}


def uttered(line: str) -> dict[str, Noun]:
    """The slot for an author's line: words go in quotation marks, and what is in square brackets is shown."""
    parts = enumerate(re.split(r"[][]", line))
    told = " ".join(grammar.sentence(p) if at % 2 else _quoted(p) for at, p in parts if p.strip())
    return {"shown" if line.startswith("[") else "speech": Noun(told, "")}


def _quoted(words: str) -> str:
    return grammar.quoted(words.replace('"', "'"))


def notes(seen: Fight) -> list[Line]:
    """All that the heroes have learned, by character."""
    lines = [line for fighter in seen.fighters.values() for line in notes_on(seen, fighter)]
    lines = lines or [Line(Kind.INFO, "You have learned nothing yet. Asking someone a question is free.")]
    if more := [
        f.name for f in seen.fighters.values() if f.persona.untold and not f.out and f.id != seen.player
    ]:
        lines.append(Line(Kind.INFO, f"There is more to learn about {grammar.listed(more)}."))
    return lines


def notes_on(seen: Fight, fighter: Fighter) -> Iterator[Line]:
    fresh = [] if fighter.out or seen.over else knowledge.levers(seen, fighter)
    entries = [
        grammar.sentence(fact.text)
        + (
            f" (a {fact.kind}: leverage)"
            if fact in fresh
            else " (used)"
            if fact.id in fighter.pressed
            else ""
        )
        for fact in knowledge.known(fighter)
    ]
    if fighter.studied and fighter.weakness and not seen.stage.strict:
        entries.append(f"{grammar.sentence(fighter.weakness.text)} (a weakness)")
    if entries:
        yield Line(Kind.INFO, f"{grammar.capital(fighter.name)}:")
        yield from (Line(Kind.INFO, f"  {entry}") for entry in entries)


def suggestion(step: Step, seen: Fight, plain: str) -> str:
    """A line to type that carries the step's gist. `plain` is the line for the step without it."""
    gist, target, lines = step.gist, seen.fighters.get(step.target or ""), shipped("talk")["suggestions"]
    if target and gist.subject and gist.subject in lines:
        return str(lines[gist.subject]).format(target=grammar.capital(target.name))
    fact = target.persona.fact(gist.fact) if target else None
    cues = (*fact.cues, fact.text) if fact else target.weakness.cues if target and target.weakness else ()
    if not (target and cues and (fact or gist.weakness)) or step.act is Act.TALK:
        return plain
    words = grammar.sentence(min(cues, key=lambda cue: cue.endswith("?")))
    opening = plain if step.effect else lines[step.act].format(target=target.name)
    return f'{opening}: "{words}{" " + lines[MERCY] if gist.offer == MERCY else ""}"'
