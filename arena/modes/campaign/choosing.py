"""Which pick a typed line means, and which one the game would take."""

from __future__ import annotations

import re

from ai import reader
from ai.reader.exploring.vocabulary import stems
from arena.loading import files
from arena.loading.campaign.schema import Way
from arena.modes.campaign.run import RoadChoice, Run, RunSetup

NUMBERED = (
    r"(?:i(?:'ll| will)? )?(?:(?:take|choose|pick|buy|go with) )?(?:the )?"
    r"(?:(?:option|number|way) )?(\w+)\)?(?: one| way| option| please)?"
)
PLACES = ("1 one first", "2 two second", "3 three third", "4 four fourth", "5 five fifth")
DOUBT = re.compile(
    r"\?|\b(?:not|never|no|avoid|skip|except|without|but|examine|tell me)\b|n't\b|^(?:what|how)"
)
PIECES = re.compile(r"[.,;!] *| (?:but|so) ")
IN_TITLE, IN_CUES, IN_BLURB = 3, 2, 1
A_WORD = 0.1  # what each point of those adds to a likeness in meaning
CHANCE = 0.2  # the likeness that any line may have to any pick
CLEARLY = 0.09  # how far one pick must lead the rest
ASKS = "what|whats|who|how|why|is|does|do|tell me|explain|describe|x|examine|look at|more (?:on|about)"
BADLY_HURT = 0.7  # of the hero's health left


def meant(text: str, picks: tuple[RoadChoice, ...]) -> RoadChoice | None:
    """By its number, name, kind or description. None unless one pick fits better than any other."""
    line = " ".join(text.lower().replace("’", "'").split()).strip(".!")
    if found := re.fullmatch(NUMBERED, line):
        numbered = {word: pick for place, pick in zip(PLACES, picks, strict=False) for word in place.split()}
        if pick := (numbered | {"last": picks[-1]}).get(found[1]):
            return pick
    named = [p for p in picks if line in (p.title.lower().partition(" (")[0], *_cues(p).split(", "))]
    if len(named) == 1:
        return named[0]
    if DOUBT.search(line):
        return _otherwise(line, picks)
    if len(picks) == 1 and reader.yes_or_no(line):
        return picks[0]
    return _nearest(line, picks)


def _otherwise(line: str, picks: tuple[RoadChoice, ...]) -> RoadChoice | None:
    """The market, in "not the dragon again. The market sounds fun". A question chooses nothing."""
    pieces = PIECES.split(line)
    wanted = " ".join(piece for piece in pieces if not DOUBT.search(piece))
    named = [pick for pick in picks if any(_weight(word, pick) >= IN_CUES for word in stems(wanted))]
    refused = [piece for piece in pieces if DOUBT.search(piece)]
    if "?" in line or len(named) != 1 or any(re.match(rf"(?:{ASKS})\b", piece) for piece in refused):
        return None
    others = [p for p in picks if any(_weight(word, p) for word in stems(" ".join(refused)))]
    return named[0] if others and named[0] not in others else None


def _nearest(line: str, picks: tuple[RoadChoice, ...]) -> RoadChoice | None:
    """By the words that it shares with each and, with the encoder, by its meaning."""
    scores = [A_WORD * sum(_weight(word, pick) for word in stems(line)) for pick in picks]
    if reader.has_encoder() and sum(map(bool, scores)) != 1:
        texts = (line, " ".join(word for word in line.split() if stems(word)))
        meanings = (max(max(reader.similarity(text, _wordings(pick))) for text in texts) for pick in picks)
        scores = [score + max(0, near - CHANCE) for score, near in zip(scores, meanings, strict=True)]
    best, *rest = sorted(scores, reverse=True)
    return picks[scores.index(best)] if best - max(rest, default=0) >= CLEARLY else None


def _wordings(pick: RoadChoice) -> list[str]:
    examples = files.shipped("campaign/words")["examples"].get(pick.kind, [])
    return [pick.label, *filter(None, [pick.title, pick.blurb.partition(" (")[0]]), *examples]


def asking_about(picks: tuple[RoadChoice, ...]) -> str:
    """The pattern of a question that names one of the picks."""
    named = (f"{p.title.partition(' (')[0]} {' '.join(re.findall(r'[A-Z][a-z]+', p.blurb))}" for p in picks)
    titles = re.findall(r"[a-z]{4,}", " ".join(named).lower())
    names = "|".join(
        [*(word for word in titles if stems(word)), "(?:option|number) ?\\d", "(?:first|second|third) one"]
    )
    return rf"(?:{ASKS})\b.*?\b(?P<argument>(?:{names})\b.*)"


def _cues(pick: RoadChoice) -> str:
    return str(files.shipped("campaign/words")["cues"].get(pick.kind, ""))


def _weight(word: str, pick: RoadChoice) -> int:
    parts = ((IN_TITLE, pick.title), (IN_CUES, _cues(pick)), (IN_BLURB, pick.blurb))
    return next((weight for weight, part in parts if word in stems(part)), 0)


def automatic(setup: RunSetup, run: Run) -> RoadChoice:
    """A rest for a hero who is badly hurt, and otherwise the luck of the seed. It buys while it can."""
    scene = run.party.visit()
    gauges = [scene.rules.gauge(scene[scene.player], mental) for mental in (False, True)]
    hurt = any(gauge.left < BADLY_HURT * gauge.full for gauge in gauges)
    rests = [pick for pick in run.picks if hurt and pick.kind == Way.REST]
    picks = rests or [pick for pick in run.picks if pick.kind != "leave"]
    return picks[int(setup.chance("auto", run.stop, run.phase.value).random() * len(picks))]
