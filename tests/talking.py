"""The ballroom, with characters who have something to tell."""

from tests.table import Table, scene

WAGES = {
    "id": "wages",
    "kind": "want",
    "text": "He has had one night's pay in eleven years.",
    "says": "Paid by the evening. It's been the same evening for eleven years.",
    "cues": ["When were you last paid?", "I'll see that you get your wages", "Work for me, I pay better"],
}
FROGS = {
    "id": "frogs",
    "kind": "fear",
    "text": "He dreads being turned into a frog.",
    "says": "[He glances at the fountain] The last captain is still in there.",
    "cues": ["What happened to the last captain?", "She will turn you into a frog"],
}
CLOCK = {"id": "clock", "text": "The clock can be wound.", "cues": ["What is wrong with the clock?"]}
ALONE = {
    "id": "alone",
    "kind": "fear",
    "text": "She is afraid of an empty room.",
    "says": "They would all go home.",
    "cues": ["Every guest will leave you, and you will be lonely"],
}
ENCORE = {"id": "encore", "kind": "want", "text": "She wants to be asked to dance.", "says": "Nobody asks."}


def ball(*, rules="dvv", strict=False, grell=(), morwen=(), **cast):
    grell = {"facts": [WAGES, FROGS, CLOCK], "weakness": None} | dict(grell)
    if morwen is not None:
        morwen = {"facts": [ENCORE, ALONE], "weakness": None} | dict(morwen)
    return scene(rules=rules, strict=strict, grell=grell, morwen=morwen, **cast)


def table(**changes):
    return Table(ball(**changes))
