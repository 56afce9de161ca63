"""Which topic a question is on, and what answers each."""

from __future__ import annotations

from collections.abc import Callable

from ai.reader import Reading, Topic, exploring
from arena.engine.state.steps import Step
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
    if found := ANSWERS[topic](query):
        game.show([{"event": "answer", "topic": topic.value}, *found])
    else:
        game.say(Kind.INFO, words.table("unanswered").get(topic) or words.phrase("unanswered"))


def _topic(query: Query, reading: Reading) -> Topic:
    """The reader's, unless the wording or a term of the rules settles it."""
    for topic, pattern in words.table("topics").items():
        if words.find(pattern, query.text):
            return Topic(topic)
    if people.scores_named(query) and query.asks("figure") and (query.of_me or query.people):
        return Topic.SHEET
    if rules.is_definition(query) or exploring.asks_term(reading, query.seen.stage.system):
        return Topic.RULE
    return Topic(query.step.topic or Topic.LOOK)
