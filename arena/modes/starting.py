"""What can be started, and how a new game is set up. Every front end's menu is drawn from here."""

from __future__ import annotations

import random
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

from arena import rulesets
from arena.loading import files
from arena.modes import generator
from arena.modes.generator import RANDOM

if TYPE_CHECKING:
    from arena.loading.encounters import Setup
    from arena.loading.parsing import Warn
    from arena.session.game import Game
    from arena.storage.profile import Profile

FIRST_FIGHT, FIRST_ADVENTURE = "ballroom", "late-koschei"
CAMPAIGN = "campaign"
DIFFICULTIES = ("easy", "normal", "hard")


@dataclass(frozen=True)
class Start:
    """All that the player settles before a game. A lesson takes only `seed` and `auto`."""

    kind: str  # fight, lesson, adventure or campaign
    name: str  # an id or a path
    rules: str | None = None  # in place of the file's own
    hero: str | None = None  # an id or a path, in place of the file's own
    difficulty: str = "normal"
    seed: int | None = None
    strict: bool = False
    auto: bool = False
    own_dice: bool = False
    rank: int = 1  # of a campaign


def new_seed() -> int:
    return random.randrange(1_000_000)


def daily_seed() -> int:
    """Today's date, as in 20270131."""
    return int(date.today().strftime("%Y%m%d"))


def ranks(profile: Profile | None = None) -> dict[int, str]:
    """The campaign's ranks that this player has opened."""
    from arena.loading.campaign import library
    from arena.modes.campaign import record
    from arena.storage.profile import Profile

    opened = library.road().ranks[: record.load(profile or Profile.default()).open_rank]
    return {number: f"{rank.name}: {rank.text}" for number, rank in enumerate(opened, 1)}


def new_game(start: Start, profile: Profile | None = None, warn: Warn | None = None) -> Game:
    """Only the mode that is asked for is imported. Raises ContentError."""
    from arena.session.game import Game, Options

    seed = new_seed() if start.seed is None else start.seed
    setup: Setup = {"rules": start.rules, "strict": start.strict, "seed": seed, "warn": warn}
    options = Options(start.difficulty, start.auto, start.own_dice)
    if start.kind == "lesson":
        from arena.loading.lessons import library
        from arena.modes.lessons import Lesson

        lesson = Lesson(*library.load(start.name, warn), seed)
        return Game(lesson.scene(), Options(auto=start.auto), lesson, profile)
    if start.kind == "adventure":
        from arena.modes.adventures.adventure import load

        adventure = load(start.name, hero=start.hero, **setup)
        return Game(adventure.scene(), options, adventure, profile)
    if start.kind == CAMPAIGN:
        from arena.modes.campaign.campaign import Campaign, new_setup

        if start.rank not in (opened := ranks(profile)):
            raise files.ContentError(
                f"Rank {start.rank} is not open. Your hardest is {max(opened)}, and a win opens the next."
            )
        run = new_setup(seed, start.rules, start.hero, start.difficulty, start.rank, start.strict, warn)
        campaign = Campaign(run)
        return Game(campaign.scene(), options, campaign, profile)
    scene = generator.load(start.name, hero=start.hero, difficulty=start.difficulty, **setup)
    return Game(scene, options, profile=profile)


def fights() -> dict[str, files.Card]:
    """By id. Fights of one ruleset stand together, and the random one comes last."""
    rank = {system: place for place, system in enumerate(rulesets.names())}
    cards = dict(sorted(_cards("encounters").items(), key=lambda row: rank.get(row[1].rules, len(rank))))
    drawn = files.Card("A random fight", "any", "new each time, and fitted to your hero")
    cards.setdefault(RANDOM, drawn)
    return cards


def adventures() -> dict[str, files.Card]:
    """By id, with the one for a newcomer first."""
    return dict(sorted(_cards("adventures").items(), key=lambda row: row[0] != FIRST_ADVENTURE))


def heroes() -> dict[str, files.Card]:
    return _cards("heroes")


def _cards(folder: str) -> dict[str, files.Card]:
    return {name: files.card(path) for name, path in files.catalogue(folder).items()}


def systems() -> dict[str, str]:
    """Each ruleset's title and the genre of its random fights."""
    return {
        system: f"{files.shipped(f'rules/{system}')['system']['title']}: {_genre(system)}"
        for system in rulesets.SHIPPED
    }


def _genre(system: str) -> str:
    return str(files.shipped(f"random/{system}")["genre"])


def sequels(game: Game) -> dict[str, str] | None:
    """The lessons to offer next, by id. None unless the game is a lesson that was seen through."""
    if not (game.mode.kind == "lesson" and game.now.story.over):
        return None
    from arena.modes.lessons import courses

    return courses.offers(game.profile, after=game.mode.about(game).id)
