"""Format 1 to format 2. Kinds of table go by the class names that format 1 wrote: see `format_1.json`."""

from functools import cache
from itertools import accumulate, pairwise
from typing import Any

from arena import rulesets
from arena.engine.state.conditions import Condition
from arena.engine.state.effects import Effect
from arena.loading import effects
from arena.storage import patches
from arena.storage.codec import TAG, Codec, DecodeError
from arena.storage.journal import About, Save
from arena.storage.migrations.migration import Migration, Table

STORIES = {"lesson": "Place", "adventure": "Story"}
TOPICS = {
    "examine": "look",
    "status": "health",
    "inventory": "gear",
    "map": "place",
    "rules": "rule",
    "hint": "advice",
}

STANCES = {
    "braced": ("braced", None),
    "exposed": ("opening", None),
    "cover": ("cover", "about"),
    "ward": ("guarding", "about"),
    "readied": ("readied", "step"),
}

step = Migration(old_format=1)
step.rename("Setup", script="mode")


@step.rewrite("Reading")
def _topic_to_step(reading: dict[str, Any]) -> None:
    if topic := reading.pop("topic", None):
        *earlier, last = reading["steps"]
        reading["steps"] = [*earlier, last | {"topic": TOPICS.get(topic, topic)}]


def unpack(about: About, document: dict[str, Any]) -> Save:
    """Format 1 held the present snapshot, and patches that led back from it."""
    log, undo = (Codec().decode(list[Any], document.get(key), key) for key in ("log", "undo"))
    if len(undo) > len(log):
        raise DecodeError("has more steps of undo than lines")
    snapshots = list(accumulate([document.get("now"), *reversed(undo)], patches.apply))[::-1]
    snapshots = Codec().decode(list[Table], snapshots, "now")  # which copies each
    for earlier, snapshot in pairwise([Table(), *snapshots]):
        # Two lines that read alike were told apart only by a patch that replaced the whole reading.
        same = snapshot.get("reading") is earlier.get("reading")
        snapshot["reading_at"] = earlier.get("reading_at" if same else "logged", 0)
        if about.kind in STORIES and isinstance(snapshot.get("story"), dict):
            snapshot["story"] = {TAG: STORIES[about.kind], **snapshot["story"]}
    setup = {key: document.get(key) for key in ("options", "script", "scene")}
    return Save(about, setup, snapshots, log, {"question": document.get("question")})


# Stances were fields of a fighter, and a stage knew only its ruleset's statuses.


@cache
def _shared(system: str) -> Table:
    """The conditions and effects that the installed game gives every scene."""
    codec, known = Codec(), system if system in rulesets.names() else rulesets.DEFAULT
    return {
        "conditions": codec.encode(dict[str, Condition], effects.conditions(known)),
        "effects": codec.encode(dict[str, Effect], effects.effects()),
    }


@step.rewrite("Stage")
def _(stage: Table) -> None:
    shared, own = _shared(stage["system"]), stage.pop("statuses")
    kept = {key: status for key, status in own.items() if (key, status["rule"]) != ("prone", "elan.holding")}
    stage.update(shared, conditions=shared["conditions"] | kept)


step.rename("Fighter", statuses="conditions")


@step.rewrite("Fight")
def _(fight: Table) -> None:
    known = fight["stage"]["conditions"]
    fight["fighters"] = {who: _with_stances(fighter, known) for who, fighter in fight["fighters"].items()}
    fight["props"] = {key: _with_state(prop, known, fight["player"]) for key, prop in fight["props"].items()}


def _with_stances(fighter: Table, known: Table) -> Table:
    fighter, stances = dict(fighter), []
    for field, (condition, key) in STANCES.items():
        if value := fighter.pop(field):
            stances.append(known[condition] | ({key: value} if key else {}))
    return fighter | {"conditions": [*fighter["conditions"], *stances]}


def _with_state(prop: Table, known: Table, player: str) -> Table:
    prop = dict(prop)
    used, spent = prop.pop("used"), prop.pop("spent")
    state = known["toppled" if "heavy" in prop["tags"] else "broken"]
    return prop | {"used_by": [player] if used else [], "conditions": [state] if spent else []}
