import json
from dataclasses import replace

import pytest

from arena import rulesets
from arena.cli import main
from arena.engine.actions import moves, terms
from arena.engine.flow import rounds
from arena.engine.state.fight import Ending, Phase
from arena.engine.state.fighters import Fate, Side
from arena.engine.state.steps import Act, How, Step
from arena.engine.state.tasks import Refusal
from arena.loading.campaign import library
from arena.loading.campaign.schema import RewardsFile, RoadFile, VillainFile
from arena.loading.files import ContentError
from arena.loading.parsing import examine
from arena.modes import prepare, simulation
from arena.modes.campaign import choosing, epilogue, record, rewards, scenes
from arena.modes.campaign.campaign import new_setup
from arena.modes.campaign.course import Course
from arena.modes.campaign.figures import Road
from arena.modes.campaign.run import RoadChoice, RunPhase
from arena.modes.starting import Start, new_game, ranks
from arena.session.game import Game, Options
from arena.session.saving import open_save
from arena.session.session import GameSession
from arena.storage.profile import Profile
from tests.player import Player

BALLROOM = RoadChoice("set-piece", "ballroom", "The Midnight Ball")


def course_of(rules="dvv", seed=1, **changes):
    course = Course(new_setup(seed, rules, "marda"))
    course.set_out()
    course.run = replace(course.run, **changes)
    return course


def scene_on(course, way):
    course.choose(way)
    return scenes.scene(course.setup, course.run)


def close(course, fight, ending, **fates):
    fight.phase, fight.ending, fight.round = Phase.OVER, ending, 3
    for who, fate in fates.items():
        fight[who].out = fate
    course.close_fight(fight)


def finale_of(course):
    course.run = replace(course.run, stop=7)
    return scene_on(course, RoadChoice("finale", course.setup.villain, "The End"))


def at_the_players_turn(scene):
    fight, _ = rounds.begin(scene)
    while not (getattr(fight.need, "who", None) == fight.player and fight[fight.player].actions):
        rounds.feed(fight, simulation.answer(fight, dict.fromkeys(Side, "repeat")))
    return fight


def modifiers(fight, step):
    (contest,) = moves.plan(fight, fight[fight.player], step).contests
    return {modifier.label: modifier.value for modifier in contest.attack.modifiers}


def said(reply):
    return " ".join(line.text for line in reply.lines)


@pytest.fixture
def profile(home):
    return Profile(home)


@pytest.fixture
def session(profile):
    session = GameSession(new_game(Start("campaign", "campaign", hero="marda", seed=1), profile), notes=False)
    session.start()
    return session


def test_the_content_passes_every_check():
    files = [(RoadFile, "road"), (RewardsFile, "rewards")]
    files += [(VillainFile, f"villains/{name}") for name in library.shipped_ids("campaign/villains")]
    for model, name in files:
        assert [str(message) for message in examine(model, library.FOLDER / f"{name}.toml")[1]] == []
    assert len(library.rewards()) >= 40
    assert [len(stop.ways) in (2, 3) for stop in library.road().stops] == [True] * 6 + [False]


def test_every_trait_names_only_what_exists():
    stage = scenes.camp(course_of().run).stage
    effects = {effect.id for effect in stage.effects.values()}
    for trait in filter(None, (reward.trait for reward in library.rewards().values())):
        assert {*(trait.on or ())} <= effects | {"missed", "harmed", "hits", "moves"}
        assert {*(trait.bonus or ()), *(trait.only or ())} <= effects | set(Act)
        assert {change.condition for change in trait.does or ()} <= {None, *stage.conditions}


@pytest.mark.parametrize("rules", rulesets.SHIPPED)
def test_every_new_power_can_be_used(rules):
    course = course_of(rules)
    powers = {name: reward.power for name, reward in library.rewards().items() if reward.power}
    for name in powers:
        course.run = rewards.granted(course.run, name)
    fight = at_the_players_turn(scene_on(course, RoadChoice("set-piece", "duel", "")))
    for power in powers.values():
        step = Step(power.act, None if power.act is Act.DEFEND else "chevalier", power=power.id)
        assert moves.plan(fight, fight["marda"], step).step.power == power.id


def test_two_traits_on_one_manoeuvre_both_take_effect():
    course = course_of()
    course.run = rewards.granted(rewards.granted(course.run, "butterfingers"), "hard-landing")
    fight = at_the_players_turn(scene_on(course, BALLROOM))
    before = fight["grell"].harm
    rounds.feed(fight, Step(Act.STRIKE, "grell", effect="topple"))
    rounds.feed(
        fight,
        tuple(
            (6,) * roll.thrown.number if roll.who == "marda" else (3,) * roll.thrown.number
            for roll in fight.need.rolls(fight)
        ),
    )
    assert fight["grell"].has("prone") and not fight["grell"].item("axe")
    assert fight["grell"].harm > before


def test_rewards_do_not_toughen_the_foes():
    plain, rich = course_of(), course_of()
    for name in ("sunday-punch", "frying-pan", "removals", "windmill"):
        rich.run = rewards.granted(rich.run, name)
    assert scene_on(plain, BALLROOM)["morwen"].sheet == scene_on(rich, BALLROOM)["morwen"].sheet


def test_a_win_offers_three_rewards_and_wounds_and_gear_go_on():
    course = course_of()
    fight = scene_on(course, BALLROOM)
    hero = fight["marda"]
    hero.harm, fight.loose, hero.items = 2, (("floor", hero.items[0]),), hero.items[1:]
    close(course, fight, Ending.WON, morwen=Fate.KNOCKED_OUT)
    assert len({library.rewards()[pick.id].kind for pick in course.run.picks}) == 3
    course.choose(course.run.picks[0])
    assert (course.run.stop, course.run.party.hero.harm, len(course.run.party.hero.items)) == (2, 2, 4)


def test_one_who_fled_returns_wise_to_the_trick_and_one_who_was_spared_helps():
    course = course_of()
    fight = scene_on(course, BALLROOM)
    fight["marda"].marks["tried topple"] = 2
    close(course, fight, Ending.WON, morwen=Fate.FLED, grell=Fate.SURRENDERED)
    course.choose(course.run.picks[0])
    grudge = scene_on(Course(course.setup, course.run), course.run.picks[-1])
    assert "boots weighted" in grudge.stage.intro
    grudge["morwen"].zone = grudge["marda"].zone
    assert (
        modifiers(at_the_players_turn(grudge), Step(Act.STRIKE, "morwen", effect="topple"))["seen before"]
        == -8
    )
    last = finale_of(course)
    assert (last["morwen"].side, last["grell"].side) == (Side.VILLAIN, Side.HERO)


def test_a_broken_promise_is_held_against_the_hero():
    course = course_of()
    fight = scene_on(course, BALLROOM)
    fight["morwen"].tally(terms.SPARED)
    terms.after_attack(fight, fight["marda"], Step(Act.STRIKE, "morwen"), fight["morwen"])
    close(course, fight, Ending.WON, morwen=Fate.KNOCKED_OUT, grell=Fate.SURRENDERED)
    last = finale_of(course)
    assert last["marda"].marks[terms.FAITHLESS] and "morwen" in last.fighters and "grell" not in last.fighters
    assert "your promise to Queen Morwen" in epilogue.of_run(course.setup, course.run)[-1]


def test_what_is_heard_on_the_way_is_known_in_the_last_fight():
    course = course_of()
    course.choose(RoadChoice("rest", "inn", "An inn"))
    first = next(iter(course.setup.finale.rumours))
    assert finale_of(course)[course.setup.finale.villain].learned == (first,)


def test_the_first_defeat_leads_on_and_the_second_ends_the_run():
    course = course_of()
    close(course, scene_on(course, BALLROOM), Ending.LOST, marda=Fate.KILLED)
    assert [pick.kind for pick in course.run.picks] == ["cell", "debt"]
    course.choose(course.run.picks[1])
    close(course, scene_on(course, RoadChoice("set-piece", "duel", "")), Ending.WON, chevalier=Fate.COWED)
    assert (course.run.stop, course.run.rewards, course.run.coins) == (3, (), 0)
    close(course, scene_on(course, RoadChoice("set-piece", "gnomes", "")), Ending.FLED)
    assert course.run.over and not course.run.won
    story = " ".join(epilogue.of_run(course.setup, course.run))
    assert story.index("Morwen") < story.index("signature") < story.index("Chevalier") < story.index("Privet")


@pytest.mark.parametrize("rules", rulesets.SHIPPED)
def test_a_parley_allows_one_word_a_round_and_no_blows(rules):
    fight = at_the_players_turn(scene_on(course_of(rules), RoadChoice("parley", "raven", "")))
    assert fight["marda"].actions == 1
    assert rulesets.find(rules).endurance(fight["corvin"], True) == 3 * fight.rules.figures.blow
    with pytest.raises(Refusal):
        moves.plan(fight, fight["marda"], Step(Act.STRIKE, "corvin"))


@pytest.mark.parametrize("line", ["demand that Corvin tell me everything", "demand that Corvin leave"])
def test_a_demand_in_a_parley_wears_the_envoy_down(line):
    player = Player(scene_on(course_of("dvv"), RoadChoice("parley", "raven", "")), own_dice=True)
    player.types(line, "6 6 6", "1 1 1")
    assert (player.fight["corvin"].harm, player.fight["corvin"].strain > 0) == (0, True)


@pytest.mark.parametrize("ploy", [How.CHALLENGE, How.DISGUISE])
def test_a_ploy_in_a_parley_wears_the_envoy_down(ploy):
    fight = at_the_players_turn(scene_on(course_of("dvv"), RoadChoice("parley", "raven", "")))
    assert moves.plan(fight, fight["marda"], Step(Act.DECEIVE, "corvin", how=(ploy,))).contests[0].harm


def test_a_trader_sells_only_what_the_purse_covers():
    course = course_of(coins=1)
    course.choose(RoadChoice("trader", "widow", "A stall"))
    assert all(library.rewards()[pick.id].price == 1 for pick in course.run.picks if pick.kind == "buy")
    course.choose(next(pick for pick in course.run.picks if pick.kind == "rumour"))
    assert (course.run.coins, len(course.run.known), course.run.phase) == (0, 1, RunPhase.FORK)


@pytest.mark.parametrize(
    ("line", "number"),
    [
        ("2", 2),
        ("the third one", 3),
        ("I need some sleep", 1),
        ("let's go shopping", 2),
        ("I'll take on the dragon", 3),
        ("Widow Pell's", 2),
        ("let's see what the widow has for us", 2),
        ("4", None),
        ("not the dragon", None),
        ("not the dragon again. the barn sounds nice", 1),
        ("the barn, or maybe not", None),
        ("is the dragon hard?", None),
        ("xyzzy", None),
    ],
)
def test_a_choice_can_be_made_in_words(line, number):
    picks = (
        RoadChoice("rest", "barn", "A Dry Barn", "straw"),
        RoadChoice("trader", "widow", "Widow Pell's Nearly New", "gear"),
        RoadChoice("set-piece", "wyrm-ford", "The Toll at Wyrm Ford", "a dragon"),
    )
    assert choosing.meant(line, picks) == (number and picks[number - 1])


def test_a_question_about_a_pick_or_the_purse_is_answered_and_chooses_nothing(session):
    run = session.game.now.story
    assert run.picks[1].blurb in said(session.submit(f"tell me about {run.picks[1].title}"))
    assert f"{run.coins} crowns" in said(session.submit("how much money do I have?"))
    assert session.game.now.story is run


def test_undo_takes_back_only_the_last_line(session):
    session.submit("1")
    session.submit("end turn")
    assert "Took back 1 line" in said(session.submit("undo 2"))
    assert "only the last line" in said(session.submit("undo"))
    assert session.game.now.story.phase is RunPhase.FIGHT


def test_a_lost_run_resumes_from_every_line_and_is_recorded_once(session, profile):
    for _ in range(12):
        if (run := session.game.now.story).over:
            break
        asked = session.context.prompt.question
        reply = session.submit(str(len(run.picks) or 1) if asked else "surrender")
        played, session = session, GameSession(open_save(profile, session.saver.path, prepare), notes=False)
        assert session.start().prompt == reply.prompt
        assert session.game.now.story == played.game.now.story
    assert "This run is over" in said(session.submit("undo"))
    (road,) = session.aside("road")
    assert isinstance(road, Road) and road.defeats == 2
    record.add_run(profile, session.game.mode.setup, run)
    kept = record.load(profile)
    assert [(past.hero, past.won) for past in kept.hall] == [("Marda Flint", False)] and kept.gallery


def test_a_win_opens_the_next_rank(profile):
    with pytest.raises(ContentError, match="Rank 2 is not open"):
        new_game(Start("campaign", "campaign", rank=2), profile)
    course = course_of(won=True)
    record.add_run(profile, course.setup, course.run)
    assert list(ranks(profile)) == [1, 2]


@pytest.mark.parametrize("text", ['{"format": 2, "hall": []}', '{"format": 1, "hall": [7]}', "{"])
def test_a_record_that_cannot_be_read_is_left_alone(profile, text):
    profile.folder.mkdir()
    (profile.folder / "campaign.json").write_text(text)
    course = course_of()
    assert "left as it is" in record.add_run(profile, course.setup, course.run)
    assert (profile.folder / "campaign.json").read_text() == text


def test_an_automatic_run_opens_each_stop_and_closes_with_an_ending(capsys, profile):
    assert main(["campaign", "--auto", "--json", "--seed", "3", "--rules", "peril"]) == 0
    events = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    stops = list(dict.fromkeys(event["number"] for event in events if event["event"] == "stop"))
    assert stops == list(range(1, len(stops) + 1)) and events[-1]["event"] == "ending"
    assert record.load(profile) == record.Record()


def test_simulate_counts_runs(capsys):
    assert main(["simulate", "campaign", "-n", "2", "--heroes", "repeat", "--jobs", "1", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["fights"] == result["won"] + result["lost"] == 2


@pytest.mark.parametrize("name", [name for name, reward in library.rewards().items() if reward.line])
def test_a_rewards_own_line_uses_it(name, profile):
    course, reward = course_of(), library.rewards()[name]
    course.run = rewards.granted(course.run, name)
    fight = at_the_players_turn(scene_on(course, RoadChoice("set-piece", "duel", "")))
    (step,) = Game(fight, Options(), profile=profile).read(reward.line.replace(" her", " him")).steps
    if reward.power:
        assert step.power == reward.power.id
    else:
        serves = {*(reward.trait.on or ()), *(reward.trait.bonus or ())}
        assert serves & {step.act, step.effect} or (step.effect == "alter" and reward.gear.tags)
