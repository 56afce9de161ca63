"""Marks a reading of a labelled line as right, asked or wrong. docs/reader.md defines the three."""

from collections import Counter
from collections.abc import Sequence

from ai.reader.deeds import FREE
from ai.reader.reading import Reading
from ai.reader.scorer import NO_EFFECT
from ai.reader.targets import HELPFUL
from ai.reader.training.corpus import STRANGER, Label, Line
from arena.engine.state.steps import HOSTILE, Act, Step

VERDICTS = ("right", "asked", "wrong")
LEAD_UP = (Act.MOVE, Act.USE)
MOST_LEAD_UP = 2


def verdict(reading: Reading, line: Line) -> str:
    steps, labels = reading.steps, line.steps
    aligned = _aligned(steps, labels, line)
    if reading.tentative:
        return "right" if aligned or Act.ASK in labels[0].acts else "asked"
    spends = any(step.act not in FREE for step in steps)
    if reading.unsure:
        return "right" if aligned and _is_open(reading.unsure, labels) else "asked"
    guessed = spends and any(STRANGER in label.targets for label in labels)
    return "right" if aligned and not guessed else "wrong" if spends else "asked"


def kind(line: Line) -> str:
    label = line.steps[0]
    if label.acts[0] in FREE:
        return {Act.ASK: "questions", Act.TALK: "talk"}.get(label.acts[0], "chatter")
    return "plain deeds" if all(NO_EFFECT in label.effects for label in line.steps) else "effects"


def shares(counts: Counter[str]) -> str:
    return ", ".join(f"{counts[key] / counts.total():.1%} {key}" for key in VERDICTS)


def _aligned(steps: Sequence[Step], labels: Sequence[Label], line: Line, spare: int = MOST_LEAD_UP) -> bool:
    if not steps or not labels:
        return not steps and not labels
    if _fits(steps[0], labels[0], line) and _aligned(steps[1:], labels[1:], line, spare):
        return True
    return spare > 0 and steps[0].act in LEAD_UP and _aligned(steps[1:], labels, line, spare - 1)


def _fits(step: Step, label: Label, line: Line) -> bool:
    if step.act not in label.acts and not (step.act is Act.TALK and Act.NONE in label.acts):
        return False
    if not line.whole:
        return True
    meant = set(label.targets) - {STRANGER}
    return (
        (step.effect or NO_EFFECT) in label.effects
        and (step.act is not Act.ASK or not label.topics or step.topic in label.topics)
        and (not meant or step.target in meant)
        and (step.act is not label.acts[0] or label.prop in (None, step.prop))
    )


def _is_open(doubt: str, labels: Sequence[Label]) -> bool:
    """Whether some step needs what was asked about, and the line leaves it open."""
    if doubt == "target":
        return any(s.acts[0] in HOSTILE | HELPFUL and s.targets in ((), (STRANGER,)) for s in labels)
    return doubt == "prop" and any(s.acts[0] in (Act.STUNT, Act.USE) and not s.prop for s in labels)
