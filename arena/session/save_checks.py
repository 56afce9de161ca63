"""What types cannot say of a save: that its ids name something, its numbers are sane, and it plays on."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import fields, is_dataclass, replace
from typing import Any

from ai import tactics
from ai.reader import Reading
from arena import rulesets
from arena.engine.actions import moves
from arena.engine.dice.rolls import MOST_DICE, Dice, Modifier
from arena.engine.flow import rounds
from arena.engine.state.conditions import IN_EVERY_RULESET, Condition
from arena.engine.state.effects import Effect
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.sheets import Item, Power, Sheet
from arena.engine.state.stage import Stage
from arena.engine.state.tasks import Choice, Decision, Throw, keyed_dice
from arena.narration import looks, sheets
from arena.narration.board import board
from arena.session import conversation, interrupts
from arena.session.game import Game, Moment, Options
from arena.session.scenes import for_reader
from arena.storage.codec import DecodeError

MOST_CAST = 1000  # content allows 200, and more may join in play
MOST_ZONES = 100
MOST_IN_MOB = 10_000
LARGEST_FIGURE = 1_000_000
MOST_ACTIONS = 200
PEOPLE = frozenset({"who", "actor", "target", "others", "holder", "ward", "by"})  # fields that name fighters
TRIAL_ANSWERS = 6


def check(record: object) -> None:
    """Raises DecodeError for a record that no game could have made."""
    match record:
        case Fight():
            _fight(record)
        case Moment():
            named = (record.foe, record.friend, *record.rolls, *record.picks)
            _known(named, record.fight.fighters, "cast")
        case Stage():
            _stage(record)
        case Reading() if not record.steps:
            raise DecodeError("has a line with no steps")
        case Effect() if not record.changes:
            raise DecodeError("has an effect that changes nothing")
        case Options():
            _known([record.difficulty], tactics.DIFFICULTIES, "difficulties")
        case Dice():
            _range("dice", record.number, 0, MOST_DICE)
            _range("sides", record.sides, 1, MOST_DICE)
        case Fighter():
            _range("members", record.members, 0, MOST_IN_MOB)
            _range("size", record.size, 1, MOST_IN_MOB)
            _range("actions", record.actions, -MOST_ACTIONS, MOST_ACTIONS)
    if isinstance(record, Fighter | Sheet | Item | Power | Condition | Modifier):
        _figures(record)


def _figures(record: object) -> None:
    for name, value in _parts(record):
        for figure in value.values() if isinstance(value, dict) else (value,):
            if isinstance(figure, int):
                _range(name, figure, -LARGEST_FIGURE, LARGEST_FIGURE)


def _range(name: str, figure: int, least: int, most: int) -> None:
    if not least <= figure <= most:
        raise DecodeError(f"has its {name} outside the limits, {least:,} to {most:,}")


def _known(ids: Iterable[str | None], known: Collection[str], what: str) -> None:
    for name in ids:
        if name is not None and name not in known:
            raise DecodeError(f"names {str(name)[:40]!r}, which is not among the {what}")


def _stage(stage: Stage) -> None:
    _known([stage.system], rulesets.names(), "rulesets")
    _known(IN_EVERY_RULESET, stage.conditions, "statuses")
    _range("zones", len(stage.zones), 1, MOST_ZONES)
    for key, zone in stage.zones.items():
        _known([zone.id], [key], "zones")
        _known(zone.next_to, stage.zones, "zones")
    for zone_id in stage.zones:
        _known(stage.zones, set(stage.within(zone_id, MOST_ZONES)), "zones that can be reached")


def _fight(fight: Fight) -> None:
    cast = fight.fighters
    _range("cast", len(cast), 1, MOST_CAST)
    _known([fight.player, fight.actor, *fight.order, *fight.waiting], cast, "cast")
    _known(_people(tuple(fight.pending)), cast, "cast")
    changes = [change for effect in fight.stage.effects.values() for change in effect.changes]
    changes += [change for condition in fight.stage.conditions.values() for change in condition.does]
    _known((change.do for change in changes), fight.rules.changes, "changes")
    _known((zone for zone, _ in fight.loose), fight.stage.zones, "zones")
    for key, prop in fight.props.items():
        _known([prop.id], [key], "props")
        _known([prop.zone], fight.stage.zones, "zones")
    for key, fighter in cast.items():
        _known([fighter.id], [key], "cast")
        _known([fighter.zone, fighter.last_seen], fight.stage.zones, "zones")
        _known([fighter.cover], fight.props, "props")
        steps = (fighter.readied, fighter.orders, fighter.intent, fighter.winding)
        _known([fighter.ward, *_people((*fighter.conditions, *steps))], cast, "cast")


def _parts(record: Any) -> Iterable[tuple[str, Any]]:
    if is_dataclass(record):
        return [(field.name, getattr(record, field.name)) for field in fields(record)]
    return zip(record._fields, record, strict=True) if hasattr(record, "_fields") else ()


def _people(value: object, named: bool = False) -> Iterator[str]:
    if isinstance(value, str):
        yield from [value] if named and value else ()
    elif type(value) is tuple:
        for part in value:
            yield from _people(part, named)
    else:
        for name, part in _parts(value):
            yield from _people(part, name in PEOPLE)


def try_out(game: Game) -> None:
    """Look at the game and play a little of a copy, so that what cannot go on is refused at the door."""
    try:
        for fight in (game.scene, game.fight):
            for fighter in fight.fighters.values():
                sheets.sheet(replace(fight, player=fighter.id))
        seen = game.seen
        for_reader(seen), looks.look(seen), board(seen).words()
        for earlier in map(game.at, game.past):  # `undo` must find a prompt to go back to
            game.mode.offer(earlier), interrupts.waiting(earlier)
            _play_on(earlier.fight, past_decisions=False)
        _play_on(game.fight)
        onlooker = game.at(game.now)
        onlooker.restore([game.now], game.log)
        conversation.resume(onlooker)
    except Exception as error:  # whatever the rules trip over
        raise DecodeError(f"cannot be played on ({type(error).__name__}: {str(error)[:80]})") from error


def _play_on(fight: Fight, past_decisions: bool = True) -> None:
    for _ in range(TRIAL_ANSWERS):
        match need := fight.need:
            case Throw():
                fight, _events = rounds.advance(fight, keyed_dice(fight, need))
            case Choice():
                need.question(fight)
                fight, _events = rounds.advance(fight, need.options(fight)[0])
            case Decision() if past_decisions:
                list(moves.legal(fight, fight[need.who]))
                pick = tactics.choose(fight, need.who, tactics.DIFFICULTIES["normal"], "trial")
                fight, _events = rounds.advance(fight, pick.step)
            case Decision() | None:
                return
            case _:
                raise ValueError("it waits for nothing that can be answered")
