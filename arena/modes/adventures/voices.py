"""How a character answers a kind of remark or gesture: in their own voice, or else in stock words."""

from __future__ import annotations

from ai.reader.exploring.surroundings import Subject
from ai.reader.exploring.vocabulary import remark_table
from arena.modes.adventures import telling
from arena.modes.adventures.story import Playthrough
from arena.narration.grammar import capital


def reply(play: Playthrough, kind: str, who: Subject | None, *onlookers: str) -> str:
    """Each wording in turn. A lone one alternates with the stock reply, so that none comes twice running."""
    entry, name = remark_table()[kind], who.name if who else ""
    speakers = dict.fromkeys([who.id, *onlookers] if who else onlookers)
    own = [
        each for key in speakers for each in _own(play, key, kind) or _own(play, key, entry.get("like", kind))
    ]
    stock = [each.format(it=name, It=capital(name)) for each in entry["replies"]]
    wordings = own if len(own) > 1 else [*own, *(stock or [""])]
    return wordings[telling.times_told(play, f"{kind} {who and who.id}") % len(wordings)]


def _own(play: Playthrough, who: str, kind: str) -> tuple[str, ...]:
    """A person's `greeting` is for where they were found, and their `shrug` goes with them."""
    person = next((p for place in (play.place, *play.spec.places) for p in place.people if p.id == who), None)
    at_home = person and person in play.place.people and person.holds(play.state.facts)
    first = person and {"greeting": person.greeting if at_home else "", "question": person.shrug}.get(kind)
    return (*([first] if first else []), *play.spec.voices.get(who, {}).get(kind, ()))
