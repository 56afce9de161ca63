"""Offers that sweeten words, the deals that losing villains propose, and surrender on terms."""

from __future__ import annotations

from dataclasses import replace

from arena.engine.actions import conditions, gear, harm, knowledge
from arena.engine.actions.change_rule import ChangeRule, Parties
from arena.engine.dice.rolls import Modifier
from arena.engine.state.conditions import Change
from arena.engine.state.events import Gave
from arena.engine.state.fight import Ending, Fight
from arena.engine.state.fighters import LEADERS, Fate, Fighter
from arena.engine.state.sheets import Fact, Item
from arena.engine.state.steps import GOLD, MERCY, PHYSICAL, Act, How, Step
from arena.engine.state.talk_events import DealProposed, PromiseBroken, Promised

RULE = "arena.terms"
PURSE = Item("purse", "purse of gold", "sundry", tags=("trinket",))  # what any hero has about them, once
LOSING = 1 / 4  # of their strength left

# Marks.
PAID = "gave their purse"
BRIBED = "took a gift"
SPARED = "promised mercy"
FAITHLESS = "broke a promise"
BETRAYED = "had a promise broken"
PROPOSED = "proposed a deal"  # the round in which it stands; below zero once it is answered
PRICED = "named a price"  # the last round in which it stands


def strength(fight: Fight, fighter: Fighter) -> float:
    """The share that is left of their body or their spirits, whichever is less."""
    gauges = [fight.rules.gauge(fighter, mental) for mental in (False, True)]
    return min([gauge.left / gauge.full for gauge in gauges if gauge.full], default=1.0)


def gift(actor: Fighter, offer: str) -> Item | None:
    """What an offer would hand over, if they have it to give."""
    if offer == GOLD:
        return None if actor.marks.get(PAID) else PURSE
    item = actor.item(offer)
    return None if item is None or gear.natural(item) else item


def sweetener(fight: Fight, actor: Fighter, step: Step, target: Fighter) -> Modifier | None:
    """A foe takes one gift, and one promise of mercy once they are hurt. A lie offers nothing."""
    offer, edge = step.gist.offer, fight.rules.figures.edge
    if offer is None or step.act not in (Act.PERSUADE, Act.INTIMIDATE) or target.id != step.target:
        return None
    if offer == MERCY:
        believed = not (actor.marks.get(FAITHLESS) or target.marks.get(SPARED))
        return Modifier("mercy", edge, RULE) if believed and strength(fight, target) < 1 else None
    item = None if target.marks.get(BRIBED) else gift(actor, offer)
    return Modifier(f"offer of {GOLD if offer == GOLD else item.name}", edge, RULE) if item else None


def make_good(fight: Fight, actor: Fighter, step: Step, target: Fighter) -> None:
    """Hand over what was offered, for good."""
    if step.gist.offer == MERCY:
        target.tally(SPARED)
        fight.emit(Promised(actor.id, target.id, MERCY, rules=(RULE,)))
    elif item := gift(actor, step.gist.offer or ""):
        if item is PURSE:
            actor.tally(PAID)
        else:
            gear.remove(actor, item)
        target.tally(BRIBED)
        target.items = (*target.items, replace(item, owner=target.id))
        fight.emit(Gave(actor.id, target.id, item, rules=(RULE,)))


def meets_want(fight: Fight, step: Step, target: Fighter) -> bool:
    """Whether it is an offer of just what they want."""
    fact = knowledge.lever(fight, step, target) if How.OFFER in step.how else None
    return fact is not None and fact.kind == "want"


def after_offer(fight: Fight, step: Step, target: Fighter, hit: bool, met: bool) -> None:
    """The right offer buys a pause, if it asked for nothing else. A wrong one draws a counter-offer."""
    if How.OFFER not in step.how or target.out or target.side is fight[fight.player].side:
        return
    if met and hit and not step.effect:
        conditions.give(fight, target, "halted" if target.tier in LEADERS else "standing-aside")
    elif not (step.gist.fact or (hit and step.effect)):
        name_price(fight, target)


def name_price(fight: Fight, foe: Fighter) -> None:
    foe.marks[PRICED] = fight.round + 1


def price(fight: Fight, foe: Fighter) -> Fact | None:
    """What they ask when they haggle: their first want, until it has been played on."""
    want = next((fact for fact in foe.persona.facts if fact.kind == "want"), None)
    return want if want in knowledge.levers(fight, foe) else None


def hagglers(fight: Fight) -> list[Fighter]:
    """The foes whose price stands, the latest first."""
    foes = [] if fight.over else fight.foes(fight[fight.player])
    asking = [foe for foe in foes if foe.marks.get(PRICED, -1) >= fight.round and price(fight, foe)]
    return sorted(asking, key=lambda foe: -foe.marks[PRICED])


def after_attack(fight: Fight, actor: Fighter, step: Step, target: Fighter) -> None:
    """A blow by the player at someone who was promised mercy breaks that promise."""
    if target.marks.get(SPARED) and actor.id == fight.player and step.act in PHYSICAL:
        del target.marks[SPARED]
        actor.tally(FAITHLESS)
        target.tally(BETRAYED)
        fight.emit(PromiseBroken(actor.id, target.id, MERCY, rules=(RULE,)))


def propose(fight: Fight, hero: Fighter) -> None:
    """As the player's turn begins, a losing foe who answers to nobody may ask for terms, once."""
    for foe in () if hero.marks.get(FAITHLESS) else fight.foes(hero):
        if not foe.persona.deals or foe.hidden or PROPOSED in foe.marks or strength(fight, foe) > LOSING:
            continue
        friends = fight.friends(foe)
        if knowledge.speaks(foe) and (foe.tier in LEADERS or all(f.tier not in LEADERS for f in friends)):
            foe.marks[PROPOSED] = fight.round
            fight.emit(DealProposed(foe.id, bool(_followers(fight, foe)), would_cheat(foe), rules=(RULE,)))
            return


def proposer(fight: Fight) -> Fighter | None:
    """The foe whose deal is on the table."""
    foes = () if fight.over else fight.foes(fight[fight.player])
    return next((foe for foe in foes if foe.marks.get(PROPOSED) == fight.round), None)


def would_cheat(foe: Fighter) -> bool:
    return foe.persona.deals == "breaks" and not foe.marks.get(knowledge.SWAYED)


def decline(foe: Fighter) -> None:
    foe.marks[PROPOSED] = -1


def accept(fight: Fight, hero: Fighter, foe: Fighter) -> None:
    """They give up, with their followers and whatever the heroes came for; or else it was a trick."""
    decline(foe)
    fight.emit(Promised(foe.id, hero.id, "deal", rules=(RULE,)))
    if would_cheat(foe):
        fight.emit(PromiseBroken(foe.id, hero.id, "deal", rules=(RULE,)))
        conditions.expose(fight, hero, RULE)
        return
    goal = fight.stage.goal
    if goal and (prize := foe.item(goal.carry)):
        gear.take(fight, hero, prize, foe, RULE)
    for each in (*_followers(fight, foe), foe):
        won_over = goal and goal.win_over == each.id
        harm.defeat(fight, each, Fate.WON_OVER if won_over else Fate.SURRENDERED, rule=RULE)


def _followers(fight: Fight, leader: Fighter) -> list[Fighter]:
    friends = fight.friends(leader) if leader.tier in LEADERS else []
    return [friend for friend in friends if friend.tier not in harm.STAUNCH]


class Yield(ChangeRule):
    """The actor surrenders, and the friends named go free. With none named, they all do."""

    def apply(self, fight: Fight, change: Change, parties: Parties, subject: Fighter) -> None:
        actor, named = parties.actor, parties.step.others
        assert actor
        if parties.target is None or parties.target.out:  # the plea itself has finished them
            return
        fight.emit(Promised(parties.target.id, actor.id, "surrender", rules=(RULE,)))
        for friend in fight.friends(actor):
            if friend.id in named or not named:
                harm.defeat(fight, friend, Fate.FLED, rule=RULE)
        if actor.id == fight.player:
            fight.ending = Ending.SURRENDERED
        harm.defeat(fight, actor, Fate.SURRENDERED, rule=RULE)
