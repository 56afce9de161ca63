"""The rule for each act and each change, as a ruleset gets them."""

from arena.engine.actions import changes, ploys, progress, shoving, skill_tests
from arena.engine.actions.asking import Talk
from arena.engine.actions.attacks import Harming, Shoot, Strike
from arena.engine.actions.change_rule import ChangeRule
from arena.engine.actions.flourishes import Flourish
from arena.engine.actions.going import Flee, Move, Rest, Surrender, Wait
from arena.engine.actions.holds import Disarm, Escape, Grapple, Steal
from arena.engine.actions.rule import ActRule
from arena.engine.actions.stealth import Hide, Search
from arena.engine.actions.stunts import Stunt
from arena.engine.actions.support import Defend, Heal, Protect
from arena.engine.actions.terms import Yield
from arena.engine.actions.using import Use
from arena.engine.flow.orders import Order
from arena.engine.state.steps import Act, How

STANDARD_ACTS: dict[Act, ActRule] = {
    Act.STRIKE: Strike(),
    Act.SHOOT: Shoot(),
    Act.CAST: Harming(Act.CAST),
    Act.STUNT: Stunt(),
    Act.PERSUADE: Harming(Act.PERSUADE),
    Act.DECEIVE: Harming(Act.DECEIVE),
    Act.INTIMIDATE: Harming(Act.INTIMIDATE),
    Act.GRAPPLE: Grapple(),
    Act.ESCAPE: Escape(),
    Act.DISARM: Disarm(),
    Act.STEAL: Steal(),
    Act.HIDE: Hide(),
    Act.SEARCH: Search(),
    Act.DEFEND: Defend(),
    Act.PROTECT: Protect(),
    Act.ORDER: Order(),
    Act.HEAL: Heal(),
    Act.MOVE: Move(),
    Act.USE: Use(),
    Act.FLEE: Flee(),
    Act.SURRENDER: Surrender(),
    Act.WAIT: Wait(),
    Act.TALK: Talk(),
    Act.REST: Rest(),
    Act.NONE: Flourish(),
}

STANDARD_TESTS: dict[How, ActRule] = {
    How.RECALL: skill_tests.Recall(),
    How.FEAT: skill_tests.Feat(),
    How.LUCK: skill_tests.NoLuck(),
}

STANDARD_PLOYS: dict[How, ActRule] = {How.CHALLENGE: ploys.Challenge(), How.DISGUISE: ploys.Disguise()}

STANDARD_CHANGES: dict[str, ChangeRule] = {
    "give": changes.Give(),
    "lift": changes.Lift(),
    "rescue": changes.Rescue(),
    "douse": changes.Douse(),
    "hurt": changes.Hurt(),
    "push": shoving.Push(),
    "draw": shoving.Draw(),
    "draw-off": shoving.DrawOff(),
    "fall": changes.Fall(),
    "interrupt": changes.Interrupt(),
    "provoke": changes.Provoke(),
    "turn": changes.Turn(),
    "hold": changes.Hold(),
    "release": changes.Release(),
    "drop": changes.Part(),
    "hand-over": changes.HandOver(),
    "break": changes.Break(),
    "reveal": changes.Reveal(),
    "confess": changes.Confess(),
    "leave": changes.Leave(),
    "join": changes.Join(),
    "yield": Yield(),
    "time": progress.GainTime(),
    "work": progress.Work(),
}
