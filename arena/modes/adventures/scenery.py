"""Replies that change nothing: the senses, the usual verbs on scenery, and ideas that cannot work."""

from __future__ import annotations

from ai.reader.candidates import ANIMATE, stems, stock_verb, tokens
from ai.reader.exploring import Match
from arena.engine.state.steps import HOSTILE
from arena.loading.files import shipped
from arena.modes.adventures import telling
from arena.modes.adventures.story import Playthrough
from arena.narration.grammar import capital
from arena.narration.lines import Kind

NOT_HERE = "You see nothing of that kind here."


def glance(play: Playthrough, match: Match) -> None:
    """Whatever the prose here mentions can be examined, if only to be told the same again."""
    if sentence := telling.mention(play, match.words):
        telling.prose(play, f"It is no more than it seems. {sentence}")
    else:
        play.game.say(Kind.WARNING, NOT_HERE)
        telling.bearings(play)


def absent(play: Playthrough, match: Match) -> None:
    scenery = telling.mention(play, match.words)
    play.game.say(Kind.WARNING, "That had better stay where it is." if scenery else NOT_HERE)


def fiddle(play: Playthrough, match: Match) -> None:
    """The author's reply to this verb, or else the stock one."""
    subject, stock = match.subject, shipped("adventuring")["verbs"][match.verb]
    if own := _own_reply(play, match):
        telling.prose(play, own)
    elif subject or (telling.mention(play, match.words) and "alone" not in stock):
        name = "it" if not subject else f"the {subject.name}" if subject.kind == "item" else subject.name
        reply = stock["person" if subject and subject.kind in ANIMATE else "thing"]
        reply = stock.get(subject.kind, reply) if subject else reply
        telling.prose(play, reply.format(it=name, It=capital(name)))
    elif "alone" in stock:
        telling.prose(play, stock["alone"])
    else:
        play.game.say(Kind.WARNING, NOT_HERE if match.words else f"{capital(match.verb)} what?")
    if subject and subject.id:
        telling.offer(play, "You could:", telling.fresh(play, subject.id))


def _own_reply(play: Playthrough, match: Match) -> str:
    about = match.words | (match.subject.words if match.subject else frozenset())
    replies = [(stems(line) - {tokens(line)[0]}, line) for line in play.place.replies if tokens(line)]
    fitting = [(nouns, line) for nouns, line in replies if stock_verb(tokens(line)[0]) == match.verb]
    exact = [line for nouns, line in fitting if nouns & about]
    general = [line for nouns, line in fitting if not (nouns or match.subject)]
    return next((play.place.replies[line] for line in (*exact, *general)), "")


def futile(play: Playthrough, match: Match) -> None:
    """An approach that the obstacle does not allow."""
    assert match.obstacle
    way = shipped("adventuring")["approaches"][match.verb]["name"]
    telling.prose(play, play.place.obstacles[match.obstacle.number].futile)
    play.game.say(
        Kind.WARNING,
        f"You will not {match.obstacle.aim} {way}, so nothing is spent. `ideas` says what might.",
    )


def puzzled(play: Playthrough, match: Match) -> None:
    subject = match.subject
    deeds = telling.fresh(play, subject.id) if subject and subject.id else []
    if match.helper:
        reply = f"{capital(match.helper.name)} does as you ask, and nothing comes of it."
    elif match.step.act in HOSTILE and subject and subject.kind in ANIMATE:
        reply = f"You think better of trying that on {subject.name}."
    elif subject and subject.kind == "detail":
        reply = f"That is only scenery, though you can `examine {subject.name}`."
    elif subject and subject.kind == "item":
        reply = f"This is not the moment for that with the {subject.name}."
    elif subject:
        reply = f"That would do no good with {subject.name}, so nothing is spent."
    else:
        reply = "I found nothing here to do with that, so nothing is spent. `ideas` lists what there is."
    play.game.say(Kind.WARNING, reply)
    telling.offer(play, "You could:", deeds)
