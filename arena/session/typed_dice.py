"""Reads the real dice that a player types."""

import re

from arena.engine.dice.rolls import Dice, Faces

LEAVE_IT = "roll"
FUDGE = {"+": 1, "plus": 1, "-": -1, "minus": -1, "0": 0, "_": 0, "blank": 0, "zero": 0}
FUDGE_FACE = re.compile(r"[+-]?1|[a-z]+|[^\s,]")
TOTAL = re.compile(r"(?:total\s*)?([+-]?\d{1,3})")


def typed_faces(text: str, dice: Dice) -> Faces | None:
    """None if these dice cannot show the text, and no faces if the roll is left to the game.

    Where only the sum counts, a lone number is that sum, and is shared out among the dice.
    """
    text = text.lower().replace("−", "-").strip()
    if text == LEAVE_IT:
        return ()
    total = TOTAL.fullmatch(text)
    is_sum = (
        total and takes_a_total(dice) and len(total[1].lstrip("+-")) <= len(str(dice.number * dice.faces[-1]))
    )
    faces = _shared_out(int(total[1]), dice) if total and is_sum else ()
    if not dice.can_show(faces):
        faces = _fudge(text) if dice.lowest < 0 else _numbered(text, dice)
    return faces if dice.can_show(faces) else None


def takes_a_total(dice: Dice) -> bool:
    return dice.number > 1 and dice.keep is None and dice.success is None


def impossible(dice: Dice) -> str:
    each = "+, 0 or -" if dice.lowest < 0 else f"from {dice.faces[0]} to {dice.faces[-1]}"
    total = ", or their total" if takes_a_total(dice) else ""
    return f"{dice} cannot show that. I need {dice.number}, each {each}{total}."


def _shared_out(total: int, dice: Dice) -> Faces:
    return tuple((total + die) // dice.number for die in range(dice.number))


def _fudge(text: str) -> Faces:
    marks = FUDGE_FACE.findall(text)
    return tuple(int(mark) if mark.endswith("1") else FUDGE.get(mark, len(FUDGE)) for mark in marks)


def _numbered(text: str, dice: Dice) -> Faces:
    parts = re.split(r"[\s,+]+", text)
    parts = list(parts[0]) if len(parts) == 1 and dice.number > 1 else parts
    faces = [int(part) if part.isdecimal() and len(part) < 4 else -1 for part in parts]
    return tuple(10 if face == 0 and dice.sides == 10 else face for face in faces)  # as a d10 is printed
