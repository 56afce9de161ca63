"""A text adventurer's shorthand, which holds by rule: "it", "them", "all", "except" and lists of things."""

from collections.abc import Sequence
from dataclasses import replace

from ai.reader.clauses import Clause, tokens_of
from ai.reader.names import names_in
from ai.reader.scene import UNLISTED, Memory, Scene
from ai.reader.tidy import name_tokens
from ai.reader.tokens import Token, Voice, named
from ai.reader.words import book, group, lexicon
from arena.engine.state.steps import Act, How, Step

THINGS = ("@item", "@prop")
NOUNS = (*THINGS, "@gear", "@object", "@thing")
BREAKING = ("break", "smash", "snap")  # verbs only with a thing after them
STOPS = (".", ";", "then")
LONGEST_COMMAND = 8  # words


def resolved(tokens: Sequence[Token], scene: Scene, memory: Memory) -> list[Token]:
    """The tokens with a terse command's "it" or "them" replaced by the things last spoken of."""
    last = [token for id in memory.spoken_of if (token := _token_for(id, scene))]
    result: list[Token] = []
    for command in _commands(tokens):
        at = _pronoun(command)
        meant = [] if at is None else _meant(command[at], last)
        if at is not None and meant:
            words = [word for thing in meant for word in (Token("and", "and"), Token("the", "the"), thing)][
                1:
            ]
            placed = [word._replace(start=command[at].start, end=command[at].end) for word in words]
            command = [*command[:at], *placed, *command[at + 1 :]]
        last = [] if named(command, "@who") else named(command, *THINGS) or _picked_up(command) or last
        result += command
    return result


def each_thing(step: Step, clauses: Sequence[Clause], scene: Scene) -> list[Step]:
    """A step for each thing that is listed, or that "all" takes in. Any other step comes back alone."""
    if step.act not in (Act.USE, Act.ASK) or step.effect or step.order:
        return [step]
    found = _all(step, clauses, scene) or _listed(clauses)
    props = {prop.id for prop in scene.props}
    words = replace(step.words, thing="")
    steps = [
        replace(step, words=words, item=None, prop=id) if id in props else replace(step, words=words, item=id)
        for id in found
    ]
    return steps or [step]


def _commands(tokens: Sequence[Token]) -> list[list[Token]]:
    commands: list[list[Token]] = [[]]
    for at, token in enumerate(tokens):
        commands[-1].append(token)
        again = len(tokens) <= LONGEST_COMMAND and [t.text for t in tokens[at : at + 3 : 2]] == ["and", "it"]
        if token.text in STOPS or again:
            commands.append([])
    return commands


def _picked_up(command: Sequence[Token]) -> list[Token]:
    """The goblet of "take goblet", which the scene does not list."""
    words = [token for token in command if token.is_word and token.text not in (*STOPS, "and")]
    verbs = lexicon().find(words)
    if not verbs or verbs[0].start or not any(How.TAKE in how for _, how in verbs[0].meanings):
        return []
    rest = [token for token in words[verbs[0].end :] if token.text not in group("determiners")]
    return rest if len(rest) == 1 and not rest[0].ids else []


def _pronoun(command: Sequence[Token]) -> int | None:
    """Where a command has "it" or "them" for an object, with no noun before it that it could stand for."""
    verbs, words = lexicon().find(command), [token.text for token in command if token.is_word]
    means = words[-2:] == ["with", "it"] and named(command[-4:], "@foe") and not named(command, *NOUNS)
    if means or (words[1:] == ["it"] and words[0] in BREAKING):
        return max(at for at, token in enumerate(command) if token.text == "it")
    spoken = any(token.voice is Voice.QUOTED or token.text in group("second_person") for token in command)
    if spoken or not verbs or len(command) > LONGEST_COMMAND or any(token.text == "," for token in command):
        return None
    for at, token in enumerate(command[verbs[0].start + 1 :], verbs[0].start + 1):
        if token.text in ("it", "them"):
            idiom = "it" in verbs[0].phrase.split() and not lexicon().has_word(command[verbs[0].start].stem)
            return None if idiom or any(act is Act.FLEE for act, _ in verbs[0].meanings) else at
        if token.is_a(*NOUNS) or token.text in ("a", "an", "some"):
            break
    return None


def _meant(pronoun: Token, last: Sequence[Token]) -> Sequence[Token]:
    if pronoun.text == "it":
        return last[-1:]
    return last if len(last) > 1 or (last and last[0].text.endswith("s")) else ()


def _token_for(id: str, scene: Scene) -> Token | None:
    carried = (item for person in (scene.me, *scene.people) for item in person.items)
    for thing in (*scene.props, *scene.loose, *carried):
        if thing.id == id:
            marked = names_in(scene).mark(name_tokens(f"the {thing.name}"), f"the {thing.name}")
            return next((token._replace(ids=(id,)) for token in marked if id in token.ids), None)
    return name_tokens(id)[-1] if id.startswith(UNLISTED) else None


def _listed(clauses: Sequence[Clause]) -> list[str]:
    """The things in "drop the dagger, the rope and the lamp"."""
    ids: list[str] = []
    joined = True
    for clause in clauses:
        joined = joined or clause.joint in ("and", ",")
        for token in clause.tokens:
            if token.ids and token.is_a(*THINGS) and joined:
                ids.append(token.ids[0])
                joined = False
            elif token.text == "and":
                joined = True
            elif ids and token.text not in group("determiners"):
                return ids if len(ids) > 1 else []
    return ids if len(ids) > 1 else []


def _all(step: Step, clauses: Sequence[Clause], scene: Scene) -> list[str]:
    """What "take all" or "drop everything but the sword" takes in."""
    tokens = tokens_of(clauses)
    if not book("things", "quantities").find(clauses[0].tokens):
        return []
    if How.TAKE in step.how:
        things = [item for item in scene.loose if item.zone == scene.me.zone] or list(scene.loose)
    else:
        things = list(scene.me.items) if {How.DROP, How.GIVE} & set(step.how) else []
    spared = {id for token in named(tokens, "@item") for id in token.ids}
    return [thing.id for thing in things if thing.id not in spared and "natural" not in thing.tags]
