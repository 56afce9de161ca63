"""Disney Villains Victorious: opposed 3d6 + Attribute + Skill, Strikes, and turns taken by sides."""

from arena.engine.rulesets.dvv.rules import Dvv

RULESET = Dvv()
