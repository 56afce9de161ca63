"""Disney Villains Victorious: opposed 3d6 + Attribute + Skill, Strikes, and turns taken by sides."""

from arena.rulesets.dvv.rules import Dvv

RULESET = Dvv()
