"""The shipped campaign. Each file is read once, and what comes back is frozen."""

from functools import cache

import content
from arena.loading import files
from arena.loading.campaign.schema import Reward, RewardsFile, RoadFile, VillainFile
from arena.loading.parsing import parse
from arena.loading.schema import EncounterFile

FOLDER = content.ROOT / "campaign"


@cache
def road() -> RoadFile:
    return parse(RoadFile, FOLDER / "road.toml")


@cache
def rewards() -> dict[str, Reward]:
    return parse(RewardsFile, FOLDER / "rewards.toml").rewards


@cache
def villain(name: str) -> VillainFile:
    return parse(VillainFile, FOLDER / "villains" / f"{name}.toml")


@cache
def set_piece(name: str) -> EncounterFile:
    return parse(EncounterFile, content.ROOT / "encounters" / f"{name}.toml")


def shipped_ids(folder: str) -> list[str]:
    """Without the player's own files, so that a seed is the same road for everyone."""
    return [path.stem for path in files.within(content.ROOT / folder)]


def words(key: str, nth: int = 0, **slots: object) -> str:
    """A passage of words.toml, such as "road.heading". Of several wordings, `nth` picks one in rotation."""
    table, name = key.split(".")
    found = files.shipped("campaign/words")[table][name]
    text: str = found if isinstance(found, str) else found[nth % len(found)]
    capitals = {slot.title(): f"{str(value)[:1].upper()}{str(value)[1:]}" for slot, value in slots.items()}
    return text.format_map(slots | capitals)
