"""`arena odds`: the exact odds of a hero's ordinary attack."""

import argparse
from fractions import Fraction

from arena import rulesets
from arena.cli import BAD_CALL
from arena.engine.dice.contests import Contest, Verdict
from arena.engine.dice.odds import odds
from arena.engine.dice.rolls import MOST_DICE, Roll
from arena.engine.ruleset import Ruleset
from arena.engine.state.fighters import Fighter, Side, Tier
from arena.engine.state.sheets import Sheet
from arena.narration import reference
from arena.narration.lines import Kind, Line
from arena.ui.layout import print_page
from arena.ui.streams import complain, print_json

LARGEST = 100


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "ruleset", metavar="RULESET", type=str.lower, choices=rulesets.names(), help="one of %(choices)s"
    )
    parser.add_argument(
        "--attack",
        metavar="N",
        type=_figure,
        required=True,
        help=f"the attacker's bonus or level; for a pool, its dice (at most {LARGEST})",
    )
    parser.add_argument(
        "--defence",
        "--defense",
        metavar="N",
        type=_figure,
        help="the defender's bonus or level; against a pool, the successes needed",
    )


def _figure(text: str) -> int:
    try:
        if abs(figure := int(text.replace("−", "-"))) <= LARGEST:
            return figure
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"must be a whole number from {-LARGEST} to {LARGEST}")


def run(args: argparse.Namespace) -> int:
    rules = rulesets.find(args.ruleset)
    contest = rules.bare(args.attack, args.defence)
    if problem := _problem(contest):
        complain(f"arena odds: {problem}")
        return BAD_CALL
    exact, unit = odds(contest), _unit(rules)
    tie = odds(contest._replace(ties=Verdict.HIT)).hit - exact.hit if contest.ties is Verdict.TIE else None
    if args.json:
        harm = {str(amount): _ratio(chance) for amount, chance in exact.harm.items()}
        print_json(
            {"hit": _ratio(exact.hit), "harm": harm, "unit": unit} | ({"tie": _ratio(tie)} if tie else {})
        )
        return 0
    said = [
        f"{rules.title}: {_described(contest.attack)} against {_described(contest.defence)}",
        f"Hits {reference.percent(exact.hit)} of the time (exactly {_ratio(exact.hit)}).",
        *([f"Ties {reference.percent(tie)} of the time, which is neither a hit nor a miss."] if tie else []),
    ]
    print_page([*(Line(Kind.INFO, text) for text in said), *reference.chart(contest, unit, args.plain)])
    return 0


def _problem(contest: Contest) -> str | None:
    """A pool cannot owe dice, or be asked for no successes."""
    if contest.attack.dice.success is None:
        return None
    if contest.attack.bonus < 0:
        return f"--attack counts dice here, so it must be from 0 to {MOST_DICE}."
    if contest.defence.bonus < 1:
        return f"--defence is the successes needed here, so it must be from 1 to {MOST_DICE}."
    return None


def _unit(rules: Ruleset) -> str:
    return rules.gauge(Fighter("", "", Side.HERO, Tier.HERO, Sheet(), "")).unit


def _ratio(chance: Fraction) -> str:
    return f"{chance.numerator}/{chance.denominator}"


def _described(roll: Roll) -> str:
    dice, bonus = roll.shape
    if dice.success is not None:
        return f"{dice} ({dice.success} or more succeeds)"
    if not dice.number:
        return f"a target of {bonus}"
    return f"{dice}{bonus:+}" if bonus else str(dice)
