"""Which topic a question is on, and what answers each."""

from __future__ import annotations

from collections.abc import Callable

from ai.reader import Reading, Topic, exploring
from arena.engine.state.steps import Act, Step
from arena.loading import rule_search
from arena.narration.lines import Kind
from arena.session.answers import future, past, people, rules, scene, words
from arena.session.answers.query import Query
from arena.session.answers.words import Answer
from arena.session.game import Game

ANSWERS: dict[Topic, Callable[[Query], Answer]] = {
    Topic.LOOK: scene.look,
    Topic.PLACE: scene.place,
    Topic.GOAL: scene.goal,
    Topic.HEALTH: people.health,
    Topic.SHEET: people.sheet,
    Topic.GEAR: people.gear,
    Topic.INTENT: future.intent,
    Topic.ODDS: future.odds,
    Topic.ADVICE: future.advise,
    Topic.PROSPECTS: future.prospects,
    Topic.WHY: past.why,
    Topic.RECAP: past.recap,
    Topic.RULE: rules.rule,
    Topic.HELP: rules.how_to,
}


def answer(game: Game, reading: Reading, step: Step) -> None:
    """Show an `answer` record and the answer, or else say that there is none. It changes nothing."""
    query = Query(game, step.words.text if len(reading.steps) > 1 and step.words.text else reading.text, step)
    topic = _topic(query, reading)
    found = ANSWERS[topic](query)
    if not found and (query.prop or query.zone):  # what is known of it may well hold the answer
        topic, found = Topic.LOOK, scene.look(query)
    elif not (found or query.points) and rules.names_a_rule(query):
        topic, found = Topic.RULE, rules.rule(query)
    if found:
        game.show([{"event": "answer", "topic": topic.value}, *found])
    else:
        game.say(Kind.INFO, words.table("unanswered").get(topic) or words.phrase("unanswered"))


def _topic(query: Query, reading: Reading) -> Topic:
    """The reader's, unless the wording or a term of the rules says otherwise."""
    term = query.asks("a-term") and rule_search.defined(query.text, query.seen.stage.system)
    if term or rules.is_definition(query):
        return Topic.RULE
    if settled := _settled(query.text):
        return settled
    if people.scores_named(query) and query.asks("figure") and (query.of_me or query.people):
        return Topic.SHEET
    if exploring.asks_term(reading, query.seen.stage.system):
        return Topic.RULE
    if query.people and query.asks("identity") and query.step.topic not in (Topic.PLACE, Topic.RECAP):
        return Topic.LOOK
    if query.asks("general") and not query.points and rules.names_a_rule(query):
        return Topic.RULE
    return Topic(query.step.topic or Topic.LOOK)


def _settled(text: str) -> Topic | None:
    return next(
        (Topic(topic) for topic, cue in words.table("settles").items() if words.find(cue, text)), None
    )


def as_asked(reading: Reading) -> Reading:
    """A question whose wording settles its topic is put to the game, unless it is put to someone."""
    last, text = reading.steps[-1], reading.text
    unaddressed = not _addresses(text) and (last.act is Act.TALK or words.cued(text, "open"))
    idle = last.act is Act.NONE or reading.tentative or (unaddressed and last.act is not Act.ASK)
    topic = _settled(text) if idle and len(reading.steps) == 1 and "?" in text else None
    deed = None if last.act in (Act.NONE, Act.TALK) else last
    return Reading(text, (Step(Act.ASK, last.target, order=deed, topic=topic),)) if topic else reading


def _addresses(text: str) -> bool:
    return (
        words.cued(text, "spoken-to") or any(mark in text for mark in ',"“') or text.lower().startswith("ask")
    )
