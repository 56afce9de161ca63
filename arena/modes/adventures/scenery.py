"""Replies that change nothing: the senses, the usual verbs on scenery, and ideas that cannot work."""

from __future__ import annotations

from ai.reader.exploring import Match
from ai.reader.exploring.surroundings import ANIMATE, Subject
from ai.reader.exploring.vocabulary import remark_table, stems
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
    else:
        _stock(play, match._replace(verb="take"))


def gone(play: Playthrough, match: Match) -> None:
    assert match.stake
    play.game.say(Kind.WARNING, f"There is no sign of {match.stake.name} here any more.")


def fiddle(play: Playthrough, match: Match) -> None:
    if (len(match.words) > LONGEST_STOCK or match.aside) and telling.retold(play, match):
        puzzled(play, match)
        return
    _stock(play, match)
    if match.subject and match.subject.id:
        telling.offer(play, "You could:", telling.fresh(play, match.subject.id))


def _stock(play: Playthrough, match: Match) -> None:
    """A stock verb's reply for this sort of subject. A person may answer in their own voice."""
    subject, stock = match.subject, shipped("adventuring")["verbs"][match.verb]
    if subject and subject.kind in ANIMATE and "voice" in stock:
        telling.prose(play, voices.reply(play, stock["voice"], subject))
    elif subject or (telling.mention(play, match.words) and "alone" not in stock):
        reply = stock["person" if subject and subject.kind in ANIMATE else "thing"]
        reply = stock.get(subject.kind, reply) if subject else reply
        name, gear = _name(subject), _name(match.stake)
        telling.prose(play, reply.format(it=name, It=capital(name), gear=gear))
    elif "alone" in stock:
        telling.prose(play, stock["alone"])
    else:
        play.game.say(Kind.WARNING, NOT_HERE if match.words else f"{capital(match.verb)} what?")


def _name(subject: Subject | None) -> str:
    return "it" if not subject else f"the {subject.name}" if subject.kind == "item" else subject.name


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
    elif (
        told
        and not (match.verb and subject and match.kind == "puzzled")
        and (subject or reaction or match.kind == "flourish" or len(match.words) > LONGEST_STOCK)
    ):
        kind = _manner(match, bool(reaction))
        friends = (friend.id for friend in play.fighters[1:])
        answer = reaction or voices.reply(play, kind, match.listener, *friends) + _seen_of(match)
        telling.prose(play, f"{getattr(told, remark_table()[kind]['gesture'])} {answer}")
    elif reaction:
        telling.prose(play, reaction)
    elif match.verb and (subject or telling.mention(play, match.words - stems(match.verb))):
        _stock(play, match)
    elif match.step.act in HOSTILE and subject and subject.kind in ANIMATE:
        telling.prose(play, voices.reply(play, "violence", subject))
    elif subject:
        telling.prose(play, telling.stock(play, "no_effect").format(it=_name(subject)) + _seen_of(match))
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
