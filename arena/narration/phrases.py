"""A step in a few plain words: as a line to type, as a reading, or as a foe's intent."""

from __future__ import annotations

from dataclasses import replace

from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.sheets import Item
from arena.engine.state.steps import ELEMENTS, GAMBIT, SOCIAL, Act, Cue, How, Step
from arena.narration import effects, grammar, talk
from arena.narration.wording import means

PLAIN = {
    Act.STRIKE: "strike {target}",
    Act.SHOOT: "shoot {target}",
    Act.CAST: "cast a spell at {target}",
    Act.STUNT: "use the scenery against {target}",
    Act.PERSUADE: "persuade {target}",
    Act.DECEIVE: "trick {target} with a lie",
    Act.INTIMIDATE: "threaten {target}",
    Act.GRAPPLE: "grapple {target}",
    Act.ESCAPE: "break free",
    Act.DISARM: "disarm {target}",
    Act.STEAL: "steal {item} from {target}",
    Act.HIDE: "hide",
    Act.SEARCH: "search for hidden foes",
    Act.DEFEND: "defend myself",
    Act.PROTECT: "protect {target}",
    Act.ORDER: "tell {target} to {order}",
    Act.HEAL: "heal {target}",
    Act.MOVE: "move to {goal}",
    Act.USE: "use {object}",
    Act.FLEE: "flee the fight",
    Act.SURRENDER: "surrender",
    Act.WAIT: "end turn",
    Act.TALK: "talk to {target}",
    Act.REST: "rest",
    Act.NONE: "make a gesture",
}
# Used in place of the plain wording by a step with these manners, filled fields and prop's tags.
SPECIAL: dict[Act, tuple[tuple[str, str], ...]] = {
    Act.STRIKE: (("trip", "trip {target}"), ("unarmed", "{blow} {target}")),
    Act.SHOOT: (("thrown", "throw {item} at {target}"),),
    Act.CAST: (("power", "cast {power} at {target}"), ("element", "cast a spell of {element} at {target}")),
    Act.STUNT: (
        ("prop hanging", "drop {prop} on {target}"),
        ("prop fire flammable", "set fire to {prop} to burn {target}"),
        ("prop entangling", "tangle {target} in {prop}"),
        ("prop heavy", "topple {prop} onto {target}"),
        ("prop", "knock {target} into {prop}"),
        ("item", "hit {target} with {item}"),
    ),
    Act.GRAPPLE: (
        ("release", "let go of {target}"),
        ("drag place", "drag {target} to {goal}"),
        ("drag prop", "drag {target} to {goal}"),
        ("drag", "drag {target} away"),
        ("posture", "wrestle {target} to the ground"),
    ),
    Act.ESCAPE: (("reverse", "reverse the hold"),),
    Act.DISARM: (("ranged", "shoot {item} out of {target}'s hand"),),
    Act.HIDE: (("prop", "hide behind {prop}"),),
    Act.SEARCH: (("target", "study {target} for a weakness"),),
    Act.DEFEND: (
        ("power", "defend with {power}"),
        ("standing stance", "always {stance} from now on"),
        ("prop", "take cover behind {prop}"),
        ("place", "make a stand at {place}"),
        ("dodge", "dodge"),
        ("parry", "parry"),
        ("block", "brace myself and block"),
    ),
    Act.ORDER: (("first", "tell {target} to go first"),),
    Act.HEAL: (
        ("power", "use {power} on {target}"),
        ("spirits", "encourage {target}"),
        ("stabilize", "stabilize {target}"),
        ("spell", "heal {target} with a spell"),
    ),
    Act.MOVE: (("away", "back away"), ("hither", "come to {goal}"), ("sprint", "sprint to {goal}")),
    Act.USE: (
        ("douse", "put out the flames on {target}"),
        ("take", "pick up {item}"),
        ("drop", "drop {item}"),
        ("give", "give {item} to {target}"),
        ("draw", "draw {item}"),
        ("buy", "buy {item}"),
        ("break", "break {item}"),
        ("fire prop", "set fire to {prop}"),
        ("open prop", "work on {prop}"),
    ),
    Act.WAIT: (
        ("trigger order", "wait until {cue}, then {order}"),
        ("trigger", "hold my action until {cue}"),
    ),
}
MANNERS = {
    How.BOTH: "with both weapons",
    How.BRUTAL: "brutally",
    How.STUN: "to stun",
    How.FOCUS: "using focus",
    How.FORCE: "using brute force",
    How.FINESSE: "using finesse",
}
# These tell apart the several ways of going about one effect.
WAYS = {
    Act.STRIKE: "with a blow",
    Act.SHOOT: "with a shot",
    Act.CAST: "with a spell",
    Act.PERSUADE: "with fair words",
    Act.DECEIVE: "with a lie",
    Act.INTIMIDATE: "with a threat",
    Act.GRAPPLE: "with a hold",
    Act.USE: "by hand",
}
# What bears on these acts. Whatever else a line names is left out of its summary.
BEARING = {
    **dict.fromkeys((*SOCIAL, Act.ORDER, Act.TALK, Act.PROTECT), ("target", "power")),
    Act.DEFEND: ("prop", "place", "power"),
    Act.HIDE: ("prop", "power"),
    **dict.fromkeys((Act.STRIKE, Act.SHOOT, Act.CAST), ("target", "item", "power")),
}
PLOYS = {  # what success would do
    How.CHALLENGE: "makes it single combat for three turns",
    How.DISGUISE: "whoever is taken in leaves you alone for two turns, unless you attack",
}
PLOY_LINES = {How.CHALLENGE: "challenge {target} to single combat", How.DISGUISE: "disguise myself"}
BLOWS = ("kick", "headbutt", "slap", "elbow", "bite", "tackle", "shove")
WIELDING = (Act.STRIKE, Act.SHOOT, Act.CAST, Act.GRAPPLE, Act.HEAL)
CUES = {Cue.ACTS: "act", Cue.MOVES: "move", Cue.ATTACKS: "attack"}
INTENTS = {
    Act.STRIKE: "about to strike {target}",
    Act.SHOOT: "taking aim at {target}",
    Act.CAST: "aiming a spell at {target}",
    Act.STUNT: "about to turn {object} on {target}",
    Act.PERSUADE: "about to tempt {target}",
    Act.DECEIVE: "about to mislead {target}",
    Act.INTIMIDATE: "about to threaten {target}",
    Act.GRAPPLE: "about to seize {target}",
    Act.ESCAPE: "struggling to get free",
    Act.STEAL: "eyeing {item}",
    Act.HIDE: "looking for somewhere to hide",
    Act.SEARCH: "looking about",
    Act.DEFEND: "about to dig in",
    Act.PROTECT: "about to shield {target}",
    Act.ORDER: "giving orders",
    Act.HEAL: "about to tend {target}",
    Act.MOVE: "heading for {goal}",
    Act.FLEE: "about to run",
    Act.WAIT: "watching",
}


def find_item(fight: Fight, item_id: str | None, *likely: Fighter) -> Item | None:
    """Wherever it has got to by now."""
    carried = (item for fighter in (*likely, *fight.fighters.values()) for item in fighter.items)
    return next((item for item in (*carried, *(item for _, item in fight.loose)) if item.id == item_id), None)


def _words(step: Step, fight: Fight, actor: Fighter, me: str, myself: str) -> dict[str, str]:
    """The names that a step involves. `me` is what the player's fighter is called."""

    def called(who: str) -> str:
        return (
            myself
            if who == actor.id
            else me
            if who == fight.player
            else grammar.person(fight[who], members=2).name
        )

    known = [who for who in step.targets if who in fight.fighters]
    item = find_item(fight, step.item, *(fight[who] for who in known if step.act not in WIELDING), actor)
    power, prop = actor.power(step.power), fight.props.get(step.prop or "")
    zone = fight.stage.zones.get(step.place or "")
    words = {
        "target": grammar.listed(map(called, known)),
        "prop": prop.name if prop else "",
        "place": zone.name if zone else "",
        "item": grammar.the(thing) if (thing := item.name if item else means(step.words)) else "",
        "power": power.name if power else "",
        "blow": step.words.verb if step.words.verb in BLOWS else "punch",
        "element": next((how for how in step.how if how in ELEMENTS), ""),
        "stance": next((how for how in step.how if how in (How.DODGE, How.PARRY, How.BLOCK)), ""),
    }
    if step.trigger:
        watched = (
            grammar.person(fight[step.trigger.who], members=2) if step.trigger.who else grammar.Noun("anyone")
        )
        words["trigger"] = words["cue"] = (
            f"{watched.name} {grammar.conjugate(CUES[step.trigger.cue], watched.plural)}"
        )
    words["goal"] = words["place"] or words["prop"] or words["target"]
    words["object"] = words["prop"] or words["item"]
    return {name: text for name, text in words.items() if text}


def _fill(wording: str, words: dict[str, str]) -> str:
    blanks = dict.fromkeys(("item", "object", "order"), "something") | {
        "target": "someone",
        "goal": "somewhere",
    }
    return effects.fill(wording, blanks | words)


def _effect_words(step: Step, fight: Fight, actor: Fighter, me: str, myself: str) -> dict[str, str]:
    """The slots of an effect's `line` and `promise` that the step can fill."""
    named = _words(replace(step, others=()), fight, actor, me, myself)
    words: dict[str, str] = {name: named[name] for name in ("target", "place", "prop") if name in named}
    if target := fight.fighters.get(step.target or ""):
        words["them"] = me if target.id == fight.player else grammar.person(target, members=2).case("them")
        if item := target.item(step.item):
            words["item"] = grammar.bare(item.name)
        if effects.over_the_edge(step, fight):
            words["edge"] = ""
    if (
        effect := effects.of(step, fight)
    ) and effect.aim == "place":  # with none named, it is where they stand
        words.setdefault("place", fight.stage.zones[actor.zone].name)
    if step.others and step.others[0] in fight.fighters:
        words["other"] = _words(Step(step.act, step.others[0]), fight, actor, me, myself)["target"]
    if (prop := fight.props.get(step.prop or "")) and (sequel := effects.of_breaking(prop, fight)):
        words["sequel"] = sequel
    if thing := means(step.words):
        words["thing"] = grammar.a(thing)
    return words


def promise(step: Step, fight: Fight, actor: Fighter | str) -> str:
    """What success would do: "puts him on the floor". Empty for a step that is after plain harm."""
    fighter, effect = _fighter(fight, actor), effects.of(step, fight)
    if step.ploy:
        return PLOYS[step.ploy]
    if effect is None:
        return "sets up the next attack" if step.test is How.FEAT else ""
    words = _effect_words(step, fight, fighter, "you", "yourself")
    return effects.worded(effect.promise, words | ({"target": words["them"]} if "them" in words else {}))


def _fighter(fight: Fight, actor: Fighter | str) -> Fighter:
    return fight[actor] if isinstance(actor, str) else actor


def command(step: Step, fight: Fight, actor: Fighter | str) -> str:
    """A line that the player could type for this step."""
    line, effect = _command(step, fight, _fighter(fight, actor), "me", "myself"), effects.of(step, fight)
    unusual = effect and step.act is not effect.acts[0] and not step.words.thing
    line += f" {WAYS[step.act]}" if unusual and step.act in WAYS else ""
    return talk.suggestion(step, fight, line)


def deed(step: Step, fight: Fight, actor: Fighter) -> str:
    """The same for someone else's step, as the narrator would put it: "protect you"."""
    if step.act is Act.WAIT and not step.trigger:
        return "wait"
    own = "yourself" if actor.id == fight.player else grammar.person(actor).case("themself")
    line = _command(step, fight, actor, "you", own)
    return line.removeprefix("feint to ")  # it will follow a "to" of its own


def _command(step: Step, fight: Fight, actor: Fighter, me: str, myself: str) -> str:
    if effect := effects.of(step, fight):
        return effects.worded(effect.line, _effect_words(step, fight, actor, me, myself))
    if step.test:
        return step.words.text
    if step.act is Act.ESCAPE and step.sort:
        status = actor.has(step.sort)
        return f"shake off {status.name}" if status else "shake it off"
    words = _words(step, fight, actor, me, myself)
    if step.ploy:
        return _fill(PLOY_LINES[step.ploy], words).replace("myself", myself)
    if step.aimed and "place" in words:
        words["target"] = words["place"]
    elif step.others:  # a comma would end the deed
        words["target"] = " and ".join(
            _words(Step(step.act, who), fight, actor, me, myself)["target"] for who in step.targets
        )
    if step.act in (Act.HEAL, Act.USE):
        words.setdefault("target", myself)
    if step.order:
        ally = fight[step.target] if step.act is Act.ORDER and step.target else actor
        own = myself if ally is actor else grammar.person(ally).case("themself")
        words["order"] = (
            "wait" if step.order == Step(Act.WAIT) else _command(step.order, fight, ally, me, own)
        )
    if step.target == fight.player and not (step.place or step.prop):
        words["hither"] = ""
    prop = fight.props.get(step.prop or "")
    marks = {*words, *step.how, *(prop.tags if prop and step.act is Act.STUNT else ())}
    special = (wording for needs, wording in SPECIAL.get(step.act, ()) if marks.issuperset(needs.split()))
    wording = next(special, PLAIN.get(step.act, step.act)).replace("myself", myself)
    if "power" in words and "{power}" not in wording:
        wording += " with {power}"
    elif "item" in words and "{item}" not in wording and step.act in WIELDING:
        wording += " with {item}"
    return " ".join([_fill(wording, words), *(MANNERS[how] for how in step.how if how in MANNERS)])


def summary(step: Step, fight: Fight, actor: Fighter | str) -> str:
    """ "stunt · the chandelier · the palace guards"."""
    fighter = _fighter(fight, actor)
    words = _words(step, fight, fighter, "you", "yourself" if fighter.id == fight.player else fighter.name)
    if step.act is Act.WAIT and not step.trigger:
        return "end turn"
    if step.test:
        return " · ".join(
            filter(None, (step.test, *(words.get(name) for name in ("target", "prop", "place"))))
        )
    if step.ploy:
        return " · ".join(filter(None, (step.ploy, words.get("target"))))
    if step.effect == GAMBIT:
        return f"gambit: {_command(step, fight, fighter, 'you', 'yourself')}"
    if effect := effects.of(step, fight):
        kind = How.OFFER if How.OFFER in step.how and effect.pride else effect.id
        label = f"{kind}: {step.sort}" if step.sort and effect.id != "break" else effect.id
        aim = _effect_words(step, fight, fighter, "you", "yourself")
        return " · ".join(filter(None, (label, aim.get("target") or aim.get(effect.aim))))
    if step.how == (How.OPEN,) and step.prop in fight.props and fight.props[step.prop or ""].work:
        return f"work · {words['prop']}"
    if step.act in BEARING and not (step.aimed or step.trigger):
        words = {name: text for name, text in words.items() if name in BEARING[step.act]}
    elif not step.item and {"item", "prop"} <= words.keys() and _kind(words["item"]) == _kind(words["prop"]):
        del words["item"]  # the prop over again, in the player's words
    elif step.act is Act.MOVE and "place" in words:
        words = {"place": words["place"]}
    manners = [how for how in step.how if how is not How.ARMED]
    parts = [
        ("hold" if step.trigger else step.act) + (f" ({', '.join(manners)})" if manners else ""),
        *(words.get(name) for name in ("power", "item", "prop", "target", "place") if not step.trigger),
        f"until {words['cue']}" if step.trigger else None,
    ]
    line = " · ".join(filter(None, parts))
    doer = fight.fighters.get(step.target or "", fighter) if step.act is Act.ORDER else fighter
    if step.order and step.is_gambit:
        return f"{line}: {_command(step.order, fight, doer, 'you', 'yourself')} (a gambit)"
    return f"{line}: {summary(step.order, fight, doer)}" if step.order else line


def _kind(name: str) -> str:
    return grammar.singular(grammar.head_word(name.lower()))


def intent(step: Step, fight: Fight, actor: Fighter | str) -> str:
    """What the board shows of a foe's next move: "about to charge Pip"."""
    fighter = _fighter(fight, actor)
    wording = "" if step.effect else _power_intent(step, fight, fighter) or _act_intent(step, fight, fighter)
    if not wording:
        bare = step.act is Act.STUNT and not step.effect
        return f"about to {deed(replace(step, how=(), item=None) if bare else step, fight, fighter)}"
    words = _words(step, fight, fighter, "you", grammar.person(fighter).case("themself"))
    if step.aimed and "place" in words:
        words["target"] = words["place"]
    return _fill(wording, words)


def _power_intent(step: Step, fight: Fight, fighter: Fighter) -> str:
    if (power := fighter.power(step.power)) is None:
        return ""
    target = fight.fighters.get(step.target or "")
    aimed = step.aimed or (target and not target.out)
    if step == fighter.winding:
        return "about to unleash {power} on {target}" if aimed else "about to unleash {power}"
    if power.big and not fight.stage.strict:
        lands = "lands on {place} next round" if step.aimed else "lands next round"
        return f"gathering {{power}}: {lands}" if fighter.id in fight.waiting else "about to gather {power}"
    return "readying {power} for {target}" if aimed else "readying {power}"


def _act_intent(step: Step, fight: Fight, fighter: Fighter) -> str:
    """Empty where the deed itself says it best."""
    target = fight.fighters.get(step.target or "")
    if step.act is Act.STRIKE and target and target.zone != fighter.zone:
        return "about to charge {target}"
    if step.act is Act.GRAPPLE and target and target.holder == fighter.id:
        return "" if step.how else "tightening the hold on {target}"
    if step.act is Act.SEARCH and target and not target.hidden:
        return "sizing {target} up"
    if step.trigger:
        return "lying in wait"
    told_in_full = step.sort or (step.act is Act.STUNT and step.prop in fight.props)
    return "" if told_in_full else INTENTS.get(step.act, "")
