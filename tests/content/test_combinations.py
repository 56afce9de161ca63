"""The combinations that shipped encounters and adventures name in their comments, played with staged dice."""

import re
from copy import copy

import pytest

from arena.engine.dice.odds import ways
from arena.engine.flow.turns import END_TURN, Turn
from arena.engine.state import events as ev
from arena.engine.state.steps import Act, How, Step
from arena.engine.state.tasks import Choice
from arena.loading import files
from arena.loading.adventures import plot
from arena.loading.encounters import load
from arena.modes.adventures import scenes
from arena.modes.generator.drawing import draw
from tests.modes.adventures.party import loaded
from tests.table import Table, terms


class Stage(Table):
    """Everyone but the player passes, unless a move says otherwise."""

    def _settle(self, dice):
        super()._settle(dice)
        while isinstance(need := self.fight.need, Choice):
            self._advance(need.options(self.fight)[0])
            super()._settle(())

    def wait_for(self, who):
        while not (isinstance(self.fight.need, Turn) and self.fight.need.who == who and self[who].actions):
            self.answer(END_TURN)

    def succeed(self, step):
        """Play the player's step on the lowest dice that bring it off."""
        self.wait_for(self.fight.player)
        contest = self.contest(step.act, step.target, **_details(step))
        for score in sorted(ways(contest.attack.thrown)):
            trial = copy(self)
            trial.events = list(self.events)
            trial.answer(step, [score])
            if any(roll.outcome.hit for roll in trial.all(ev.Check | ev.Attack)):
                vars(self).update(vars(trial))
                return
        pytest.fail(f"no dice bring off {step}")


def _details(step):
    return {key: getattr(step, key) for key in ("prop", "place", "effect", "sort", "how")}


def trick(act, target=None, **step):
    return lambda table: table.succeed(Step(act, target, **step))


def lure(who, place):
    return trick(Act.INTIMIDATE, who, effect="lure", place=place)


def push(who, place=None):
    return trick(Act.STRIKE, who, effect="push", place=place)


def spill(place):
    return trick(Act.USE, effect="alter", sort="slick", place=place)


def by(who, act, target=None, **step):
    def move(table):
        table.wait_for(who)
        table.do(act, target, **step)

    return move


def go(place):
    """Walk there, and wait for a fresh turn."""

    def move(table):
        by(table.fight.player, Act.MOVE, place=place)(table)
        table.turn_of(table.fight.player)

    return move


def next_turn_of(who):
    return lambda table: table.turn_of(who)


def gains(who, condition):
    return lambda t: any(e.who == who and e.status.id == condition for e in every(t, ev.StatusGained))


def suffers(who, cause):
    return lambda t: any(e.who == who and e.cause == cause for e in every(t, ev.Suffered))


def attacked(who, attacker):
    return lambda t: any((e.actor, e.target) == (attacker, who) for e in every(t, ev.Attack))


def loses_some(who):
    return lambda t: t[who].out or t[who].members < t[who].size


def helped_by(label, act, target, **step):
    def holds(table):
        table.wait_for(table.fight.player)
        contest = table.plan(act, target, **step).contests[0]
        return terms(contest.attack).get(label, 0) - terms(contest.defence).get(label, 0) > 0

    return holds


def gag(who):
    return trick(Act.STRIKE, who, effect="silence")


def winds_up(who, power, place):
    def move(table):
        table.wait_for(who)
        table.do(next(each.act for each in table[who].powers if each.id == power), power=power, place=place)

    return move


def never_casts(who):
    def holds(table):
        table.turn_of(who)
        return not any(event.actor == who for event in every(table, ev.Attack))

    return holds


def turns_on(who, friend):
    return lambda t: (t[who].intent.act, t[who].intent.target) == (Act.STRIKE, friend)


def expect(holds):
    def move(table):
        assert holds(table)

    return move


def all_of(*payoffs):
    return lambda table: all(pays_off(table) for pays_off in payoffs)


def every(table, kind):
    return [event for event in table.events if isinstance(event, kind)]


COMBINATIONS = {
    "ballroom": [
        (
            lure("grell", "floor"),
            by("morwen", Act.STUNT, prop="chandelier", place="floor"),
            attacked("grell", "morwen"),
        ),
        (spill("floor"), lure("grell", "floor"), gains("grell", "prone")),
        (push("imp"), loses_some("imp")),
    ],
    "cockcrow": [
        (push("dead", "yard"), loses_some("dead")),
        (lure("king", "porch"), trick(Act.STUNT, "king", prop="saint"), gains("king", "stunned")),
    ],
    "duel": [
        (lure("chevalier", "shed"), gains("chevalier", "cramped")),
        (push("chevalier", "bank"), gains("chevalier", "prone")),
    ],
    "fondue": [
        (push("maitre"), gains("maitre", "dipped")),
        (lure("maitre", "floor"), gains("maitre", "prone")),
        (
            lure("gruyere", "rim"),
            trick(Act.SEARCH, "gruyere"),
            helped_by("weakness", Act.STUNT, "gruyere", prop="burner"),
        ),
    ],
    "gnomes": [
        (lure("privet", "lawn"), gains("privet", "distracted")),
        (push("gnomes", "street"), suffers("gnomes", "tarmac")),
    ],
    "koschei": [
        (
            go("kitchen"),
            trick(Act.DECEIVE, "koschei", effect="distract"),
            helped_by("darkness", Act.STEAL, "koschei", item="egg"),
        ),
        (spill("kitchen"), lure("koschei", "kitchen"), gains("koschei", "prone")),
        (push("housekeeper", "cellar"), suffers("housekeeper", "wet-steps")),
    ],
    "moon-magnet": [
        (push("perigee"), gains("perigee", "adrift")),
        (
            by("perigee", Act.CAST, power="spring-tide", place="dock"),
            lure("ballast", "dock"),
            next_turn_of("perigee"),
            attacked("ballast", "perigee"),
        ),
        (lure("interns", "dock"), helped_by("a narrow way", Act.STRIKE, "interns")),
    ],
    "obituarist": [
        (
            by("quill", Act.SHOOT, power="full-stop", place="market"),
            lure("mould", "market"),
            next_turn_of("quill"),
            attacked("mould", "quill"),
        ),
        (
            go("market"),
            go("square"),
            lure("mould", "stairs"),
            push("mould"),
            gains("mould", "hanging-on"),
        ),
        (go("market"), trick(Act.STUNT, "quill", prop="bell", how=(How.THROWN,)), gains("quill", "stunned")),
    ],
    "piper": [
        (push("ratking"), gains("ratking", "floundering")),
        (go("ledge"), helped_by("remarkable acoustics", Act.PERSUADE, "piper")),
        (
            by("piper", Act.CAST, power="crescendo", place="road"),
            lure("ratking", "road"),
            next_turn_of("piper"),
            attacked("ratking", "piper"),
        ),
    ],
    "reynard": [
        (push("reynard", "hollow"), gains("reynard", "hobbled")),
        (go("lane"), lure("isengrim", "top"), push("isengrim"), gains("isengrim", "in-the-bucket")),
    ],
    "skyrail": [
        (push("mauler"), gains("mauler", "hanging-on")),
        (push("mauler", "tender"), suffers("mauler", "live-racks")),
        (
            lure("orrery", "tender"),
            trick(Act.SEARCH, "orrery"),
            helped_by("weakness", Act.STUNT, "orrery", prop="tank"),
        ),
    ],
    "wyrm-ford": [
        (lure("cinderling", "bridge"), helped_by("a narrow way", Act.STUNT, "cinderling", prop="river")),
        (push("sergeant"), loses_some("sergeant")),
        (push("sergeant", "bank"), gains("sergeant", "hobbled")),
    ],
}

CARRIED = {"koschei": {"needle"}}
IN_ADVENTURES = {
    ("big-nap", "brigade"): [
        (
            lure("sergeant", "street"),
            trick(Act.SEARCH, "sergeant"),
            helped_by("weakness", Act.STUNT, "sergeant", prop="hydrant"),
        ),
        (go("steps"), push("monitor"), gains("monitor", "hanging-on")),
    ],
    ("big-nap", "sheep"): [
        (go("gantry"), lure("flock", "gantry"), helped_by("a narrow way", Act.STRIKE, "flock")),
        (
            go("gantry"),
            trick(Act.DECEIVE, "count", effect="distract"),
            push("count"),
            gains("count", "hanging-on"),
        ),
    ],
    ("big-nap", "baron"): [
        (go("helm"), winds_up("baron", "yawn", "helm"), gag("baron"), never_casts("baron")),
        (spill("deck"), lure("baron", "deck"), gains("baron", "prone")),
    ],
    ("late-koschei", "bailiffs"): [
        (lure("grub", "grass"), push("grub"), gains("grub", "hanging-on")),
        (spill("grass"), lure("valuer", "grass"), gains("valuer", "prone")),
    ],
    ("late-koschei", "hut"): [
        (
            go("bath"),
            lure("hut", "bath"),
            trick(Act.SEARCH, "hut"),
            all_of(
                helped_by("a narrow way", Act.STRIKE, "hut"),
                helped_by("weakness", Act.STUNT, "hut", prop="stove"),
            ),
        ),
        (
            trick(Act.STUNT, "hut", prop="line"),
            go("bath"),
            trick(Act.HIDE, prop="steam"),
            all_of(gains("hut", "snared"), lambda t: t[t.fight.player].hidden),
        ),
    ],
    ("late-koschei", "vodyanoy"): [
        (
            lure("vodyanoy", "jetty"),
            trick(Act.STUNT, "vodyanoy", prop="tar"),
            gains("vodyanoy", "burning"),
        ),
        (
            lure("pike", "jetty"),
            trick(Act.SEARCH, "pike"),
            all_of(
                helped_by("a narrow way", Act.STRIKE, "eels"),
                helped_by("weakness", Act.STUNT, "pike", prop="nets"),
            ),
        ),
    ],
    ("late-koschei", "zmey"): [
        (
            trick(Act.DECEIVE, "sly", effect="divide", others=("eldest",)),
            turns_on("sly", "eldest"),
        ),
        (
            lure("eldest", "shore"),
            trick(Act.SEARCH, "eldest"),
            helped_by("weakness", Act.STUNT, "eldest", prop="pond"),
        ),
    ],
    ("late-koschei", "nightingale"): [
        (winds_up("nightingale", "high-note", "bank"), gag("nightingale"), never_casts("nightingale")),
        (
            winds_up("nightingale", "high-note", "span"),
            lure("eldest", "span"),
            next_turn_of("nightingale"),
            attacked("eldest", "nightingale"),
        ),
        (push("daughters"), loses_some("daughters")),
    ],
    ("late-koschei", "gate"): [
        (
            go("arch"),
            expect(helped_by("a narrow way", Act.STRIKE, "skeletons")),
            trick(Act.STUNT, "skeletons", prop="portcullis"),
            loses_some("skeletons"),
        ),
        (trick(Act.DECEIVE, "dog", effect="divide", others=("marrow",)), turns_on("dog", "marrow")),
    ],
    ("late-koschei", "koschei"): [
        (
            trick(Act.SEARCH, "koschei"),
            go("head"),
            trick(Act.HIDE),
            helped_by("weakness", Act.STRIKE, "koschei", item="needle"),
        ),
        (lure("koschei", "foot"), trick(Act.STUNT, "koschei", prop="cake"), lambda t: t["koschei"].harm),
    ],
}


@pytest.mark.parametrize(
    ("name", "fight", "number"),
    [(*key, n) for key, found in IN_ADVENTURES.items() for n in range(len(found))],
)
def test_a_combination_in_an_adventure_pays_off(name, fight, number):
    *moves, pays_off = IN_ADVENTURES[name, fight][number]
    adventure = loaded(name)
    start = plot.start(adventure.spec, adventure.hero.id)
    state = start._replace(fight=fight, facts=start.facts | CARRIED.get(fight, set()))
    table = Stage(scenes.battle(adventure, state, adventure.party(state.facts), seed=0))
    for move in moves:
        move(table)
    assert pays_off(table)


@pytest.mark.parametrize("name", files.catalogue("adventures"))
def test_every_combination_that_an_adventure_names_is_played(name):
    text = files.find("adventures", name).read_text(encoding="utf-8")
    named = re.findall(r'((?:# - .*\n)*)\[\[fights\]\]\nid = "(.*)"', text)
    played = {fight: len(found) for (adventure, fight), found in IN_ADVENTURES.items() if adventure == name}
    assert {fight: comment.count("# - ") for comment, fight in named} == played


@pytest.mark.parametrize(
    ("name", "number"), [(name, n) for name, found in COMBINATIONS.items() for n in range(len(found))]
)
def test_a_combination_pays_off(name, number):
    *moves, pays_off = COMBINATIONS[name][number]
    table = Stage(load(name))
    for move in moves:
        move(table)
    assert pays_off(table)


@pytest.mark.parametrize("name", files.catalogue("encounters"))
def test_every_combination_that_a_file_names_is_played(name):
    lines = files.find("encounters", name).read_text(encoding="utf-8").splitlines()
    assert sum(line.startswith("# - ") for line in lines) == len(COMBINATIONS[name]) >= 2


@pytest.mark.parametrize("system", ["dvv", "elan", "kahara", "peril"])
def test_a_random_place_has_two_features_to_play_with(system):
    for seed in range(24):
        assert len({feature for zone in draw(system, seed).spec.zones for feature in zone.features}) >= 2
