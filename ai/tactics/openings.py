"""Villains do not finish a fight before the player has had a say in it."""

from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter, Side


def let_be(fight: Fight, actor: Fighter, gentle: bool) -> frozenset[str]:
    """The heroes at half strength or less, until the player's first turn or, if `gentle`, round two."""
    opening = fight.round == 1 and (gentle or fight.player in fight.waiting)
    if not opening or fight.stage.strict or actor.side is not Side.VILLAIN:
        return frozenset()
    gauges = (
        (hero.id, fight.rules.gauge(hero, mental)) for hero in fight.foes(actor) for mental in (False, True)
    )
    return frozenset(who for who, gauge in gauges if 0 < gauge.full >= 2 * gauge.left)
