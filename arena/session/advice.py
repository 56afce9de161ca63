"""The commands that cost nothing: odds, reasons, hints, ideas and rules."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from ai import reader, tactics
from arena.engine.actions import moves
from arena.engine.dice.contests import Contest
from arena.engine.flow.turns import Turn
from arena.engine.state.fight import Fight
from arena.engine.state.steps import Act, Step
from arena.engine.state.tasks import Choice, Refusal
from arena.loading import rule_search, rulebook
from arena.narration import board, phrases, reference, sums
from arena.narration.lines import Figure, Kind, Line
from arena.session import preview
from arena.session.context import Context
from arena.session.game import Game
from arena.session.ideas import best, suggestion
from arena.session.mode import afterwards
from arena.session.scenes import for_reader

STEM = 4  # letters enough to match "brace" with "bracing"


@dataclass(frozen=True)
class HarmChart(Figure):
    """How likely each amount of harm is."""

    contest: Contest
    unit: str

    def words(self) -> list[Line]:
        return reference.chart(self.contest, self.unit, plain=True)


def status(game: Game) -> None:
    game.show([board.board(game.seen)])


def odds(game: Game, text: str) -> None:
    if not text:
        game.say(Kind.INFO, "Put a line after it, such as `odds kick him in the shin`.")
        ideas(game)
        return
    steps = Context(game).read(text).steps
    odds_of(game, *(step.order if step.act in (Act.ASK, Act.WAIT) and step.order else step for step in steps))


def odds_of(game: Game, *steps: Step) -> None:
    """Each as things will stand after those before it."""
    seen = game.seen
    for single in (single for step in steps for single in preview.taken_as(game.seen, step)):
        _odds_of_one_roll(game, seen, single)
        seen = preview.after(seen, single)


def _odds_of_one_roll(game: Game, seen: Fight, step: Step) -> None:
    try:
        plan = preview.planned(seen, step)
    except Refusal as refusal:
        game.refuse(refusal)
        return
    game.say(Kind.INFO, preview.outline(seen, step) + ("" if plan.contests else " · needs no roll"))
    contests = preview.aimed(plan)
    for contest in contests:
        if contest.target and len(contests) > 1:
            game.say(Kind.INFO, f"Against {seen[contest.target].name}:")
        game.show([sums.to_come(contest)])
        if contest.harm and contest.target:
            unit = seen.rules.gauge(seen[contest.target], contest.harm.mental).unit
            game.show([HarmChart(contest, unit)])


def why(game: Game, about: str) -> None:
    seen, now = game.seen, game.now
    who = next(reversed(now.rolls), None)
    if about:
        named = [
            m.id for m in game.reader.mentions(about, for_reader(seen)) if m.kind in ("me", "foe", "ally")
        ]
        who = named[0] if named else seen.player
    choice = reasons_of(game, who) if who and about else ""
    game.say(Kind.INFO, choice)
    if who in now.rolls:
        game.show(sums.why(now.rolls[who], seen))
        if not about and who != seen.player and seen.player in now.rolls:
            game.say(Kind.READING, "`why me` shows your own last roll.")
    elif not choice:
        whose = f" by {seen[who].name}" if who and who != seen.player else " of yours" if now.rolls else ""
        game.say(Kind.INFO, f"There is no roll{whose} to explain yet.")


def reasons_of(game: Game, who: str) -> str:
    """Why the AI made someone's last move. Empty if it has made none, or they are hidden."""
    seen, pick = game.seen, game.now.picks.get(who)
    if not pick or seen[who].hidden:
        return ""
    chooser = "You" if who == seen.player else board.title(seen[who])
    deed = phrases.deed(pick.step, seen, seen[who])
    return f"{chooser} chose to {deed}, because {_reasons(pick) or 'nothing else was worth doing'}."


def _reasons(pick: tactics.Pick) -> str:
    return " and ".join(pick.reasons[:2])


def _on_turn(game: Game) -> bool:
    if game.fight.over and game.mode.lone_fight:
        game.say(Kind.INFO, afterwards(game.fight))
    elif isinstance(game.fight.need, Choice):
        game.say(Kind.INFO, "The fight is waiting on your answer, and `undo` can take it back.")
    elif not isinstance(game.fight.need, Turn):
        game.say(Kind.INFO, "There is no move to make just now. `look` shows what is here.")
    return isinstance(game.fight.need, Turn)


def hint(game: Game) -> None:
    if _on_turn(game):
        seen = game.seen
        pick = tactics.choose(seen, seen.player, tactics.DIFFICULTIES["normal"])
        reasons = f", because {_reasons(pick)}" if pick.reasons else ""
        game.say(
            Kind.INFO, f"Try {suggestion(seen, moves.plan(seen, seen[seen.player], pick.step))}{reasons}."
        )


def ideas(game: Game) -> None:
    """The best few moves that differ in kind."""
    if not _on_turn(game):
        return
    game.say(Kind.INFO, "You could try, in these words or your own:")
    for idea in best(game.seen):
        game.say(Kind.INFO, f"  {idea}")


def similarity() -> rule_search.Similarity | None:
    """For searching the rules by meaning. Without its encoder, the reader would only count shared words."""
    return reader.similarity if reader.has_encoder() else None


def rules(game: Game, words: str) -> None:
    system = game.fight.stage.system
    found = rule_search.search(words, system, similarity()) if words else []
    if not found:
        titles = ", ".join(rule.title.lower() for rule in rulebook.rules_of(system))
        game.say(Kind.INFO, f"Ask about any of these, as in `rules cover`: {titles}.")
        return
    game.show(reference.explain(_narrowed(found[0], words)))
    if found[1:]:
        game.say(Kind.READING, f"See also: {', '.join(f'`rules {rule.id}`' for rule in found[1:4])}")


def _narrowed(rule: rulebook.Rule, words: str) -> rulebook.Rule:
    """Of a rule that is a list of labelled entries, only those that were asked about."""
    asked = {word[:STEM] for word in re.findall(r"\w{4,}", words.lower())}
    entries = re.findall(r"^- (\w+)([^:\n]{0,30}: .*)", rule.text, re.MULTILINE)
    wanted = [label + rest for label, rest in entries if label[:STEM].lower() in asked]
    if not wanted or words.strip() == rule.id:
        return rule
    return replace(rule, text="\n".join([*wanted, f"`rules {rule.id}` has the rest."]), example="")
