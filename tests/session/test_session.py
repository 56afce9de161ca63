"""What a front end may rely on."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import ai.reader
from ai import tactics
from ai.tactics import Pick
from arena import modes
from arena.engine.state.steps import Act, Step
from arena.loading import encounters
from arena.loading.lessons import library
from arena.modes.adventures import adventure
from arena.modes.lessons import Lesson
from arena.session import records
from arena.session.game import Game, Options
from arena.session.reply import Awaited
from arena.session.saving import open_save
from arena.session.session import GameSession
from arena.storage.profile import Profile
from tests.table import scene


def started(fight=None, mode=None, profile=None, host_files=False, **options):
    game = Game(fight or (mode.scene() if mode else scene(seed=1)), Options(**options), mode, profile)
    session = GameSession(game, prepare=modes.prepare, host_files=host_files)
    session.start()
    return session


def reopened(session):
    twin = GameSession(open_save(session.game.profile, session.saver.path, modes.prepare))
    twin.start()
    return twin


def play(session, *lines):
    return [session.submit(line) for line in lines][-1]


def said(session, *lines):
    return "\n".join(line.text for line in play(session, *lines).lines)


def deeds(reply, who="wren"):
    return [
        (event.act, event.target) for event in reply.events if event.name == "attack" and event.actor == who
    ]


def first_lesson():
    return Lesson(*library.load("first"), 1)


def koschei():
    return started(mode=adventure.load("late-koschei", seed=3))


def test_a_prompt_says_what_is_awaited_and_each_option_can_be_typed():
    session = started()
    prompt = play(session, "do a stunt on Grell").prompt
    assert prompt.kind is Awaited.CLARIFICATION
    assert deeds(play(session, prompt.question.options[1].typed))[0] == ("stunt", "grell")
    assert (session.context.prompt.kind, session.context.prompt.actions) == (Awaited.MOVE, 1)
    assert play(started(own_dice=True), "stab Grell").prompt.kind is Awaited.DICE
    held = play(started(scene(seed=1, pip=None)), "I hold my shot until the queen acts", "end turn").prompt
    assert (held.kind, held.choices) == (Awaited.CHOICE, ("yes", "no"))
    assert play(session, "quit").prompt is None


def test_the_board_record_is_the_documented_one():
    record = json.loads(
        json.dumps(records.of_board(play(started(), "drop the chandelier on the guards").board))
    )
    me, *others = record["cast"]
    assert me == {"id": "wren", "zone": "floor", "health": 3, "conditions": [], "intent": None, "out": False}
    assert any(other["intent"] and other["intent"]["target"] for other in others)
    assert {"id": "floor", "conditions": []} in record["zones"]
    assert {"id": "chandelier", "conditions": ["fallen"]} in record["props"]
    assert play(koschei(), "look").board is None


def test_a_hidden_foe_who_walks_is_given_away_by_nothing(monkeypatch):
    def replies(place):
        def sneak(seen, who, *_):
            return Pick(Step(Act.MOVE, place=place) if seen[who].zone != place else Step(Act.WAIT), ())

        monkeypatch.setattr(tactics, "choose", sneak)
        lurker = {"hidden": True, "zone": "floor"}
        session = started(scene(seed=1, imp=lurker, pip=None, grell=None, guards=None, morwen=None))
        found = [session.submit(line) for line in ("end turn", "look", "map", "status", "why imp", "x imp")]
        assert session.game.fight["imp"].zone == place
        assert found[0].board.cast[1].zone is None
        return [(r.events, [line for line in r.lines if line.kind != "teaching"], r.board) for r in found]

    assert replies("dais") == replies("balcony")


def test_two_sessions_in_one_process_share_nothing(tmp_path):
    lesson = first_lesson()
    scripts = (
        ("florp means kick", "hint", "brief", "florp Grub", "threaten him", "skip"),
        ("hint", "florp Grub", "kick Grub", "hint", "progress", "load"),
    )

    def sessions(name):
        return [started(mode=lesson, profile=Profile(tmp_path / f"{name}-{n}")) for n in range(2)]

    alone = [
        [one.submit(line).lines for line in lines] for one, lines in zip(sessions("a"), scripts, strict=True)
    ]
    one, other = sessions("b")
    turns = [
        (one.submit(mine).lines, other.submit(theirs).lines) for mine, theirs in zip(*scripts, strict=True)
    ]
    assert list(map(list, zip(*turns, strict=True))) == alone
    assert "no others yet" in turns[-1][1][-1].text
    assert not Profile.default().folder.exists()


def test_a_preview_on_another_thread_answers_for_a_prompt_and_never_for_half_a_line():
    lines = ("stab Grell", "stab Grell", "punch the queen", "end turn")
    steady = started()
    possible = {steady.preview("again").text}
    possible |= {steady.preview("again").text for line in lines if steady.submit(line)}
    session = started()
    with ThreadPoolExecutor(1) as pool:
        previews = [pool.submit(session.preview, "again") for _ in range(100)]
        play(session, *lines)
    assert {preview.result().text for preview in previews} <= possible
    assert session.game.now == steady.game.now


def test_the_reader_that_is_passed_in_reads_for_the_preview_and_for_enter():
    class Stubborn:
        def __getattr__(self, name):
            return getattr(ai.reader, name)

        def read(self, text, scene, memory):
            return ai.reader.read("shoot the imp", scene, memory)

    session = GameSession(Game(scene(seed=1), Options(), reader=Stubborn()))
    session.start()
    assert session.preview("kick Grell").text.startswith("shoot · the imp")
    assert deeds(play(session, "kick Grell")) == [("shoot", "imp")]


@pytest.mark.parametrize(
    ("before", "line", "shown"),
    [
        ((), "yeet means throw", "teach me that “yeet” means “throw”"),
        ((), "2", "There is no question"),
        (("shoot the imp",), "again", "shoot · the imp"),
        (("shoot the queen",), "no, I meant the imp", "take that back, then: shoot · the imp"),
        (("could I kick Grell?",), "yes", "strike (unarmed) · Captain Grell"),
        (("could I kick Grell?",), "no", "Nothing done"),
    ],
)
def test_the_preview_knows_all_that_enter_does(before, line, shown):
    session = started()
    for earlier in before:
        session.submit(earlier)
    assert session.preview(line).text.startswith(shown)


def test_an_order_that_cannot_be_carried_out_as_given_is_no_crash():
    session = started(encounters.load("cockcrow", seed=1))
    reply = play(session, "Gerald, hide behind the bell rope in the porch", "end turn")
    assert any(
        event.name == "check" and (event.actor, event.purpose) == ("gerald", "hide") for event in reply.events
    )


def test_a_fighter_whose_move_is_refused_passes(monkeypatch):
    monkeypatch.setattr(tactics, "choose", lambda *_: Pick(Step(Act.STRIKE, "nobody"), ()))
    assert play(started(), "end turn").prompt.round == 2


def test_a_correction_after_resume_mends_the_refused_line_and_no_other():
    session = started()
    play(session, "attack the guards", "hit Grell with my halberd")
    reply = play(reopened(session), "no, with the sword")
    assert deeds(reply) == [("strike", "grell")]
    assert reply.prompt.round == 2  # both actions stand


def test_a_correction_after_resume_tells_a_line_from_its_twin():
    session = started(scene(seed=1, wren={"sheets": {"dvv": {"health": 30}}}))
    play(session, "shoot the queen", "again")
    assert {"event": "undo", "lines": 1} in play(reopened(session), "no, I meant the imp").parts


def test_a_lesson_keeps_its_hint_level():
    session = started(mode=first_lesson())
    first = said(session, "kick Grub", "hint")
    assert said(reopened(session), "hint") == said(session, "hint") != first


def test_a_question_at_a_call_or_a_roll_is_answered_and_the_prompt_stands():
    lesson = started(mode=first_lesson())
    play(lesson, "kick Grub", "threaten him")
    for session, kind in ((lesson, Awaited.ANSWER), (started(own_dice=True), Awaited.DICE)):
        session.submit("stab Grell")
        reply = play(session, "what are Strikes?")
        assert "dvv.strikes" in reply.lines[0].text
        assert reply.prompt.kind is kind
    assert play(lesson, "why did that miss?").prompt.kind is Awaited.ANSWER


@pytest.mark.parametrize(
    "correction", ["no, I meant the errand", "sorry, I meant ask about the errand", "no, 1"]
)
def test_a_correction_in_an_adventure_takes_the_deed_back(correction):
    session = koschei()
    assert "Taken back" in said(session, "ask about the pay", correction)
    assert session.game.now.story.heard == ("ask the lady about the errand",)


def test_a_correction_of_a_walk_sets_out_from_where_the_walk_began():
    session = koschei()
    play(session, "1", "out", "west", "no, I meant the inn")
    assert session.game.now.story.trail == ("green", "inn")
    assert "Taken back" not in said(session, "no, I meant the elephant")


def test_exit_takes_the_way_out_and_quits_only_where_there_is_none():
    session = koschei()
    assert play(session, "1", "could I sleep?", "exit").prompt.kind is Awaited.MOVE
    assert session.game.now.story.place == "green"
    assert "`quit`" in said(session, "exit")
    assert play(started(), "exit").prompt is None


@pytest.mark.parametrize(
    ("line", "name"),
    [("save and quit", "test-1"), ("Save the game, then exit.", "test-1"), ("save as dusk & quit", "dusk")],
)
def test_save_and_quit_does_both(line, name):
    session = started()
    assert play(session, line).prompt is None
    assert [save.id for save in session.game.profile.saves.list()] == [name]


def test_restore_opens_a_save_and_spends_no_turn():
    session = started()
    assert "`load one`" in said(session, "save one", "restore game")
    assert "where you left off" in said(session, "kick Grell", "restore one")
    assert session.game.past == []
    assert not session.preview("restore my health").text.startswith("restore")


@pytest.mark.parametrize(
    ("typed", "file"),
    [("out/", "out/test-transcript.md"), ("~", "me/test-transcript.md"), ('"my game.md"', "my game.md")],
)
def test_a_transcript_goes_where_it_is_sent(typed, file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "me").mkdir()
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "me"))
    play(started(host_files=True), f"transcript {typed}")
    assert list(tmp_path.rglob("*.md")) == [tmp_path / file]


def test_a_full_disk_leaves_no_empty_transcript(tmp_path, monkeypatch):
    def full(path, *_, **__):
        path.touch()
        raise OSError(28, "No space left on device")

    session = started(host_files=True)
    monkeypatch.setattr("pathlib.Path.write_text", full)
    assert "No space left" in said(session, f"transcript {tmp_path}")
    assert not list(tmp_path.glob("*.md"))


def test_without_host_files_no_typed_path_is_read_or_written(tmp_path):
    owner = started()
    owner.submit("kick Grell")
    guest = started(profile=Profile(tmp_path / "guest"))
    assert "no save called" in said(guest, f'load "{owner.saver.path}"')
    (record,) = play(guest, f"transcript {tmp_path / 'mine.md'}").parts
    assert record["markdown"].startswith("## ")
    assert not list(tmp_path.rglob("*.md"))
