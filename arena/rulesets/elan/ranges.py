"""Range bands, measured in zones."""

from arena.engine.dice.rolls import Modifier
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.tasks import Refusal

BANDS = ("point-blank", "near", "far", "distant")
NEAR = BANDS.index("near")
BAND_AT = (0, 1, 2, 2, 3, 3, 3)  # by distance in zones: the wider bands take more rounds to cross

# By band. A skill is useless past the end of its row.
MODIFIERS = {
    "archery": (0, 1, 0, -1),
    "handguns": (1, 0, -1, -2),
    "rifles": (1, 1, 0, -1),
    "throwing": (1, -1, -2),
}


def band(fight: Fight, actor: Fighter, target: Fighter) -> int:
    return band_at(fight.stage.distance(actor.zone, target.last_seen or target.zone))


def band_at(zones: int) -> int:
    return BAND_AT[zones] if zones < len(BAND_AT) else len(BANDS)


def modifier(fight: Fight, actor: Fighter, target: Fighter, skill: str) -> Modifier:
    row = MODIFIERS[skill]
    at = min(band(fight, actor, target), len(row) - 1)
    return Modifier(f"{BANDS[at]} range", row[at], "elan.range")


def check(fight: Fight, actor: Fighter, target: Fighter, skill: str) -> None:
    if skill in MODIFIERS and band(fight, actor, target) >= len(MODIFIERS[skill]):
        raise Refusal("elan.out-of-range", "elan.range", skill=skill.title(), target=target.name)
