"""The front page and the rulebook, as the JSON that the page draws."""

from __future__ import annotations

from arena import rulesets
from arena.loading import files, rule_search, rulebook
from arena.loading.lessons import library
from arena.modes import starting
from arena.modes.campaign import record
from arena.modes.generator import RANDOM
from arena.modes.lessons import courses
from arena.narration import reference
from arena.session.coach import progress
from arena.session.reply import Record
from arena.storage.folder import SaveInfo
from arena.storage.profile import Profile
from arena.ui.web import views


def startable(kind: str) -> list[str]:
    """The ids of a kind of game. Nothing else is ever handed to a loader, which would take a path too."""
    if kind == "fight":
        return [*files.catalogue("encounters"), RANDOM]
    return [kind] if kind == starting.CAMPAIGN else list(files.catalogue(files.FOLDERS[kind]))


def front_page(profile: Profile) -> Record:
    latest, known = profile.saves.to_continue(), progress.load(profile)
    return {
        "continue": latest and _save(latest),
        "first": starting.FIRST_FIGHT,
        "lesson": next(iter(courses.offers(profile).items()), None),
        "fights": _cards(starting.fights()),
        "adventures": _cards(starting.adventures()),
        "campaign": {
            "ranks": list(starting.ranks(profile).items()),
            "daily": starting.daily_seed(),
            "record": views.blocks([record.load(profile)]),
        },
        "heroes": _cards(starting.heroes()),
        "difficulties": starting.DIFFICULTIES,
        "systems": [course(name, known) for name in rulesets.SHIPPED],
        "saves": list(map(_save, profile.saves.list())),
    }


def _cards(cards: dict[str, files.Card]) -> list[Record]:
    return [{"id": name} | card._asdict() for name, card in cards.items()]


def course(system: str, known: progress.Progress) -> Record:
    book = rulebook.book(system)
    lessons = [
        {"id": name, "title": courses.title(name), "passed": known.passed(name)}
        for name in library.course(book.id)
    ]
    return {"id": book.id, "title": book.title, "summary": book.summary, "lessons": lessons}


def _save(info: SaveInfo) -> Record:
    return {"id": info.id, "title": info.title, "written": info.written, "automatic": info.automatic}


def rules(words: str, system: str | None) -> Record:
    """Those that the words ask for, or with no words all of a system's."""
    found = rule_search.search(words, system) if words.strip() else rulebook.rules_of(system)
    return {"rules": list(map(_rule, found))}


def _rule(rule: rulebook.Rule) -> Record:
    return {
        "id": rule.id,
        "title": rule.title,
        "book": rulebook.book(rule.system).title,
        "kind": rule.kind,
        "standing": reference.standing(rule),
        "paragraphs": [line.text.strip() for line in reference.explain(rule)[1:]],
    }
