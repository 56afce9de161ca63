"""Which item a step uses, and items changing hands."""

from dataclasses import replace

from arena.engine.state.events import Dropped, Returned, Took
from arena.engine.state.fight import Ending, Fight
from arena.engine.state.fighters import Fighter, Side
from arena.engine.state.memo import by_build
from arena.engine.state.sheets import Item
from arena.engine.state.steps import Act, How, Step

TAG_FOR = {Act.STRIKE: "melee", Act.SHOOT: "ranged", Act.CAST: "magic", Act.HEAL: "healing"}
WEAPON_TAGS = frozenset({"melee", "ranged", "magic"})
TAKING = frozenset({Act.STEAL, Act.DISARM})


def borrowed(fighter: Fighter, item: Item) -> bool:
    return item.owner not in (None, fighter.id)


def best(fighter: Fighter, tag: str) -> Item | None:
    """Their own before another's, then the finest, then the first on their list."""
    found = None
    for item in fighter.items:
        if tag in item.tags and (found is None or _worth(fighter, item) > _worth(fighter, found)):
            found = item
    return found


def _worth(fighter: Fighter, item: Item) -> tuple[bool, int]:
    return not borrowed(fighter, item), item.bonus


@by_build
def wielded(fighter: Fighter, step: Step) -> Item | None:
    """The item named, or else the one that anyone would reach for."""
    if step.act in TAKING:  # there the item named is the foe's
        bare = step.act is Act.STEAL or How.UNARMED in step.how
        return None if bare else best(fighter, "ranged" if How.RANGED in step.how else "melee")
    if step.item and (fighter.item(step.item) or not step.effect):
        return fighter.item(step.item)
    if step.act not in TAG_FOR or How.UNARMED in step.how or How.SPIRITS in step.how or step.words.thing:
        return None
    return best(fighter, "thrown" if How.THROWN in step.how else TAG_FOR[step.act])


def natural(item: Item) -> bool:
    """Claws and the like never leave their owner."""
    return "natural" in item.tags


def unbreakable(fight: Fight, item: Item) -> bool:
    goal = fight.stage.goal
    return "exalted" in item.tags or bool(goal and goal.carry == item.id)


def carried(fighter: Fighter) -> list[Item]:
    return [item for item in fighter.items if not natural(item)]


def armed(fighter: Fighter) -> bool:
    return any(not WEAPON_TAGS.isdisjoint(item.tags) for item in fighter.items)


def weapon(fighter: Fighter) -> Item | None:
    """Of what they could lose, what they would most miss in a fight."""
    return next((item for item in carried(fighter) if not WEAPON_TAGS.isdisjoint(item.tags)), None)


def prize(fight: Fight, owner: Fighter) -> Item | None:
    """What is best worth taking from them."""
    wanted = owner.item(fight.stage.goal.carry) if fight.stage.goal else None
    return wanted or max(carried(owner), key=lambda item: item.bonus, default=None)


def remove(fighter: Fighter, item: Item) -> None:
    at = fighter.items.index(item)
    fighter.items = fighter.items[:at] + fighter.items[at + 1 :]


def drop(fight: Fight, fighter: Fighter, item: Item, zone: str, by: str | None = None) -> None:
    if natural(item):
        return
    remove(fighter, item)
    fight.loose = (*fight.loose, (zone, item))
    fight.emit(Dropped(fighter.id, item, zone, by, rules=(fight.rules.cite("disarm" if by else "items"),)))


def take(fight: Fight, taker: Fighter, item: Item, source: Fighter | None, rule: str) -> None:
    if source is None:
        places = [at for at, (_, lying) in enumerate(fight.loose) if lying == item]
        at = min(places, key=lambda at: fight.loose[at][0] != taker.zone)
        fight.loose = fight.loose[:at] + fight.loose[at + 1 :]
    elif source.members <= 1:  # a mob has more where that came from
        remove(source, item)
    taker.items = (*taker.items, item if item.owner else replace(item, owner=taker.id))
    fight.emit(Took(taker.id, item, source.id if source else None, rules=(rule,)))


def give_back(fight: Fight) -> None:
    """When the scene ends, heroes get back what was taken from them or left on the ground."""
    heroes = {hero.id: hero for hero in fight.fighters.values() if hero.side is Side.HERO}
    strays = [item for _, item in fight.loose if item.owner in heroes]
    fight.loose = tuple((zone, item) for zone, item in fight.loose if item.owner not in heroes)
    for fighter in fight.fighters.values():
        for item in fighter.items:
            if item.owner in heroes and item.owner != fighter.id:
                remove(fighter, item)
                strays.append(item)
    for item in strays:
        owner = heroes[item.owner or ""]
        owner.items = (*owner.items, item)
        if fight.ending is Ending.WON:
            fight.emit(Returned(owner.id, item, rules=(fight.rules.cite("steal"),)))
