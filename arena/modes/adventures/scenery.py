"""Replies that change nothing: the senses, the usual verbs on scenery, and ideas that cannot work."""

from __future__ import annotations

from ai.reader.exploring import Match
from ai.reader.exploring.surroundings import ANIMATE
from ai.reader.exploring.vocabulary import remark_table, stems, stock_verb, tokens
from arena.engine.state.steps import HOSTILE, PHYSICAL, Act, How
from arena.loading.files import shipped
from arena.modes.adventures import talking, telling, voices
from arena.modes.adventures.story import Playthrough
from arena.narration.grammar import capital
from arena.narration.lines import Kind

LONGEST_STOCK = 2  # words after the verb. A stock reply would pass over any more
NOTHING_TO_DO = "I found nothing here to do with that, so nothing is spent. `ideas` lists what there is."
NOT_HERE = "You see nothing of that kind here."


def glance(play: Playthrough, match: Match) -> None:
    """Whatever the prose here mentions can be examined, if only to be told the same again."""
    if sentence := telling.mention(play, match.words):
        telling.prose(play, f"It is no more than it seems. {sentence}")
    else:
        play.game.say(Kind.WARNING, NOT_HERE)
        telling.bearings(play)


def absent(play: Playthrough, match: Match) -> None:
    if match.aside:
        puzzled(play, match)
        return
    scenery = telling.mention(play, match.words)
    play.game.say(Kind.WARNING, "That had better stay where it is." if scenery else NOT_HERE)


def fiddle(play: Playthrough, match: Match) -> None:
    """The author's reply to this verb, or else the stock one."""
    subject, stock = match.subject, shipped("adventuring")["verbs"][match.verb]
    if own := _own_reply(play, match):
        telling.prose(play, own)
    elif (len(match.words) > LONGEST_STOCK or match.aside) and telling.retold(play, match):
        puzzled(play, match)
        return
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
    """It changes nothing, but it is told as it was typed, and the place or an onlooker has an answer."""
    subject, told = match.subject, telling.retold(play, match)
    reaction = talking.asides(play)[match.aside.number].text if match.aside else ""
    if match.helper:
        play.game.say(Kind.WARNING, f"{capital(match.helper.name)} does as you ask, and nothing comes of it.")
    elif told and (subject or reaction or match.kind == "flourish" or len(match.words) > LONGEST_STOCK):
        kind = _manner(match, bool(reaction))
        friends = (friend.id for friend in play.fighters[1:])
        answer = reaction or voices.reply(play, kind, match.listener, *friends) + _seen_of(match)
        telling.prose(play, f"{getattr(told, remark_table()[kind]['gesture'])} {answer}")
    elif reaction:
        telling.prose(play, reaction)
    elif match.step.act in HOSTILE and subject and subject.kind in ANIMATE:
        play.game.say(Kind.WARNING, f"You think better of trying that on {subject.name}.")
    elif subject:
        name = f"the {subject.name}" if subject.kind == "item" else subject.name
        telling.prose(play, f"{telling.stock(play, 'left_be').format(it=name)}{_seen_of(match)}")
    else:
        play.game.say(Kind.WARNING, NOTHING_TO_DO)
    telling.offer(play, "You could:", telling.fresh(play, subject.id) if subject and subject.id else [])


def _manner(match: Match, answered: bool) -> str:
    """What is harmless is done, and anything else only tried."""
    if match.remark in ("mischief", "violence"):
        return "mischief"
    harmless = match.step.act not in (*PHYSICAL, Act.STEAL) and How.TAKE not in match.step.how
    return (
        "antic" if match.kind == "flourish" or (harmless and (answered or match.remark != "deed")) else "deed"
    )


def _seen_of(match: Match) -> str:
    subject = match.subject
    shown = subject and subject.kind in ("detail", "thing") and subject.description
    return f"\n\n{capital(subject.name)}: {shown}" if subject and shown else ""
