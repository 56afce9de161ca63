"""How often each published rule arises in ordinary fights of its own system's encounters."""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import content
from arena.engine.state import events as told
from arena.engine.state.events import Event
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Side
from arena.engine.state.steps import ATTACKS, SOCIAL, Act, How
from arena.loading import rulebook
from arena.modes import generator
from arena.modes.simulation import Known, play
from arena.rulesets import SHIPPED
from arena.rulesets.kahara.events import FocusSpent
from benchmarks import pages
from benchmarks.balance import head, row


def _tried(act: Act) -> Callable[[Event], bool]:
    return lambda event: isinstance(event, told.Check) and event.purpose == act


def _cites(rule: str) -> Callable[[Event], bool]:
    return lambda event: rule in event.rules


def _attacks_with(how: How) -> Callable[[Event], bool]:
    return lambda event: isinstance(event, told.Attack) and how in event.step.how


# The options that each chapter gives a villain, and the event that shows each being taken.
OPTIONS: dict[str, dict[str, Callable[[Event], bool]]] = {
    "dvv": {"steal": _tried(Act.STEAL), "hide": _tried(Act.HIDE), "heal": _tried(Act.HEAL)},
    "peril": {
        "set off SFX": _cites("peril.sfx"),
        "knock someone back": _cites("peril.knockback"),
        "attack several": _cites("peril.multi-target"),
        "use the scenery": _cites("peril.stunts"),
    },
    "elan": {
        "grapple": _tried(Act.GRAPPLE),
        "drag": lambda event: isinstance(event, told.Moved) and "elan.holding" in event.rules,
        "force down": lambda event: isinstance(event, told.StatusGained) and "elan.holding" in event.rules,
        "dual-wield": _attacks_with(How.BOTH),
        "hold for a trigger": lambda event: isinstance(event, told.Readied),
        "guard": lambda event: isinstance(event, told.Guarding),
        "disarm": _tried(Act.DISARM),
        "take cover": lambda event: isinstance(event, told.Defended) and event.prop is not None,
        "stun": _attacks_with(How.STUN),
    },
    "kahara": {
        "spend focus": lambda event: isinstance(event, FocusSpent),
        "declare a trait": _attacks_with(How.BRUTAL),
    },
}


@dataclass
class Census:
    """`rules` and `options` count fights. The rest count events."""

    fights: int = 0
    rules: Counter[str] = field(default_factory=Counter)
    options: Counter[str] = field(default_factory=Counter)
    powers: Counter[tuple[str, str]] = field(default_factory=Counter)  # by encounter and name
    attacks: int = 0  # by villains, their manoeuvres included
    talk: int = 0

    def record(self, name: str, scene: Fight, events: list[Event]) -> None:
        self.fights += 1
        self.rules.update({rule for event in events for rule in event.rules})
        theirs = list(_by_villains(scene, events))
        options = OPTIONS[scene.stage.system]
        self.options.update(option for option, shows in options.items() if any(map(shows, theirs)))
        for fighter in scene.standing(Side.VILLAIN):
            self.powers.update({(name, power.name): 0 for power in fighter.powers})
        for event in theirs:
            if isinstance(event, told.PowerUsed) and (power := scene[event.who].power(event.power)):
                self.powers[name, power.name] += 1
            elif isinstance(event, told.Attack | told.Check) and event.step and event.step.act in ATTACKS:
                self.attacks += 1
                self.talk += event.step.act in SOCIAL


def _by_villains(scene: Fight, events: list[Event]) -> Iterator[Event]:
    """What happens in the turns of those who began as villains."""
    theirs = False
    for event in events:
        if isinstance(event, told.TurnBegan):
            theirs = scene[event.who].side is Side.VILLAIN
        doer = getattr(event, "actor", None)
        if scene[doer].side is Side.VILLAIN if doer else theirs:
            yield event


def census(system: str, fights: int, strict: bool = False) -> Census:
    """That many fights of each of the system's own encounters, with `tactical` on both sides."""
    found = Census()
    for path in sorted((content.ROOT / "encounters").glob("*.toml")):
        scene = generator.load(path.stem, strict=strict)
        known: Known = {}
        for seed in range(fights) if scene.stage.system == system else ():
            found.record(path.stem, scene, play(scene, "tactical", "tactical", seed, known)[1])
    return found


def report(system: str, found: Census) -> Iterator[str]:
    def share(count: int) -> str:
        return f"{count / found.fights:.0%}" if 200 * count > found.fights or not count else "under 1%"

    book = rulebook.book(system)
    yield f"### {book.title}\n"
    yield f"In {found.fights} fights, {found.talk / found.attacks:.1%} of the villains' attacks were talk.\n"
    yield head("a villain tries to", "fights")
    yield from (row(option, share(found.options[option])) for option in OPTIONS[system])
    yield "\n" + head("rule", "fights")
    published = [rule.id for rule in book.rules.values() if rule.kind == "source"]
    yield from (row(f"`{rule}`", share(found.rules[rule])) for rule in published)
    yield "\n" + head("encounter", "power", "uses")
    yield from (row(*power, uses) for power, uses in found.powers.items())
    yield ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("systems", nargs="*", metavar="SYSTEM", help="only these, and write nothing")
    parser.add_argument("-n", type=int, default=100, help="fights of each encounter")
    parser.add_argument("--strict", action="store_true", help="without the house rules, and write nothing")
    options = parser.parse_args()
    found = {system: census(system, options.n, options.strict) for system in options.systems or SHIPPED}
    tables = "\n".join(line for system in found for line in report(system, found[system]))
    print(tables)
    if not (options.systems or options.strict):
        pages.write("rule-frequency", "tables", tables)


if __name__ == "__main__":
    main()
