"""Rulings on doubts that are not worth a question."""

from __future__ import annotations

from arena.engine.state.steps import HOSTILE, PHYSICAL, SOCIAL
from arena.narration import phrases
from arena.session.questions import sensible
from arena.session.rulings.case import Case, Ruling, Steps

MAY_BE_BANTER = 0.45  # the confidence below which words that name nothing are as often only talk


def much_the_same(case: Case) -> Steps | None:
    """One who has spelled a deed out is not asked to choose between two names for it."""
    if case.doubt != "act" or not (case.full or case.step.words.speech):
        return None
    options = sensible(case.seen, case.reading.options)
    if not options or case.reading.confirm:
        return None
    best, *rivals = options
    if best.act in SOCIAL and case.reading.confidence < MAY_BE_BANTER and not case.find(case.text):
        return None
    wordings = {phrases.command(each, case.seen, case.me) for each in options}
    unaddressed = all(each.act in SOCIAL for each in options) and not case.named("foe")
    if (best.act in SOCIAL and best.words.speech) or (rivals and (len(wordings) == 1 or unaddressed)):
        return (best,)
    if not rivals:
        kin = best.act is case.step.act or (
            best.target and best.target == case.step.target and best.act in HOSTILE
        )
        return (best,) if kin else None
    rival = next((each for each in rivals if each.words.verb or each.act not in PHYSICAL), options[:2][-1])
    both_words = best.act in SOCIAL and rival.act in SOCIAL
    one_effect = best.effect and best.effect == rival.effect
    one_means = best.words.thing and best.words.thing == rival.words.thing
    both_harm = {best.act, rival.act} <= PHYSICAL and not (best.effect or rival.effect)
    alike = both_words or one_effect or (both_harm and (best.words.verb or one_means) and not case.aimless)
    return (best,) if alike and best.target == rival.target else None


def the_crowd(case: Case) -> Steps | None:
    """ "Them" is the one crowd among those who might be meant."""
    options = (
        sensible(case.seen, case.reading.options) if case.doubt == "target" and case.says("them") else ()
    )
    crowds = tuple(step for step in options if step.target and case.seen[step.target].members > 1)
    return crowds if len(crowds) == 1 else None


RULINGS: tuple[Ruling, ...] = (much_the_same, the_crowd)
