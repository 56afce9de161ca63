"""Who is let in, what they can reach, and the stated limits."""

import pytest

import content
from arena.ui.web import app
from arena.ui.web.limits import Allowance, Limits, Refused
from tests.web.players import of_kind


@pytest.fixture
def public(home):
    return lambda **limits: app.create(home, public=True, limits=Limits(**limits))


def refusal(response):
    return response.status_code, response.json()["error"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"host": "127.0.0.1:8642", "origin": "http://127.0.0.1:8642"}, 200),
        ({"host": "[::1]:8642"}, 200),
        ({"host": "[::1]"}, 200),
        ({"host": "elsewhere.example:8642"}, 403),
        ({"host": "localhost.example", "origin": "http://localhost.example"}, 403),
        ({"origin": "http://elsewhere.example"}, 403),
        ({"origin": "http://localhost:8000"}, 403),
        ({"origin": "null"}, 403),
    ],
)
def test_a_private_server_answers_only_its_own_page(player, headers, status):
    assert player.client.get("/", headers=headers).status_code == status
    assert player.client.post("/api/rules", json={"words": "cover"}, headers=headers).status_code == status


def test_a_public_server_takes_any_name_but_no_other_sites_page(join, public):
    client, host = join(public()).client, {"host": "table.example"}
    own = client.post("/api/front", json={}, headers=host | {"origin": "https://table.example"})
    assert {"HttpOnly", "SameSite=strict", "Secure"} <= set(own.headers["set-cookie"].split("; "))
    other = client.post("/api/front", json={}, headers=host | {"origin": "https://other.example"})
    assert other.status_code == 403


def test_visitors_have_their_own_games_and_keep_them_over_a_restart(join, public, player):
    hosts = player.start("duel")["id"]
    server = public()
    ann, bob = join(server), join(server)
    anns = ann.start()["id"]
    assert bob.call("front")["saves"] == []
    for call in ("open", "transcript", "delete"):
        assert [bob.post(call, game=name).status_code for name in (anns, hosts)] == [404, 404]
    again = join(public())
    again.client.cookies = ann.client.cookies
    assert [save["id"] for save in again.call("front")["saves"]] == [anns]


def test_a_made_up_cookie_is_not_taken(join, public):
    player = join(public())
    made_up = {"cookie": f"{app.COOKIE}=../.."}
    assert player.client.post("/api/open", json={"game": "x"}, headers=made_up).status_code == 403
    assert len(player.client.post("/api/front", json={}, headers=made_up).cookies[app.COOKIE]) >= 43


def test_no_path_is_ever_followed(join, public, player, home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save = home / "saves" / f"{player.start('duel')['id']}.json"
    visitor = join(public())
    visitor.start()
    fight, hero = (str(content.ROOT / name) for name in ("encounters/duel.toml", "heroes/nib.toml"))
    assert visitor.post("start", kind="fight", name=fight).status_code == 404
    assert visitor.post("start", kind="fight", name="duel", hero=hero).status_code == 404
    for path in (str(save), f"../../../saves/{save.name}"):
        assert visitor.post("open", game=path).status_code == 404
        assert visitor.say(f'load "{path}"')["title"] == "The Midnight Ball"
    assert of_kind(visitor.say("transcript out.md"), "transcript")
    assert not list(tmp_path.rglob("*.md"))
    assert visitor.client.get("/%2e%2e/app.py").status_code == 404


def test_a_visitor_is_not_told_where_the_host_keeps_things(join, public, home):
    visitor = join(public())
    visitor.call("front")
    (folder,) = (home / "visitors").iterdir()
    (folder / "saves").mkdir()
    (folder / "saves" / "torn.json").write_text("{")
    status, message = refusal(visitor.post("open", game="torn"))
    assert (status, "torn.json" in message, str(home) in message) == (400, True, False)


def test_a_full_server_says_so_and_keeps_its_players(join, public):
    server = public(visitors=2, idle=0)
    ann, idler, bob = join(server), join(server), join(server)
    ann.start(), idler.call("front"), bob.start()  # who takes the place of one who never played
    status, message = refusal(join(server).post("front"))
    assert (status, "2 players" in message) == (503, True)
    assert ann.say("stab Grell")["prompt"]


def test_lines_past_the_rate_are_refused_and_not_played(join, public):
    server = public(lines=6)  # so two at once
    hasty, other = join(server), join(server)
    hasty.start(), hasty.say("stab Grell")
    status, message = refusal(hasty.post("play", **hasty.line("shoot the imp")))
    assert (status, "6 lines a minute" in message) == (429, True)
    assert hasty.played() == ["stab Grell"]
    assert other.start()["prompt"]


def test_an_allowance_comes_back_with_time():
    now = [0.0]
    allowance = Allowance(60, "lines", lambda: now[0])
    allowance.spend(20)
    now[0] = 2.5
    with pytest.raises(Refused):
        allowance.spend(3)
    allowance.spend(2)
    now[0] = 1000
    with pytest.raises(Refused):
        allowance.spend(21)


def test_a_full_folder_is_refused_until_a_save_is_deleted(join, public):
    player = join(public(storage=1000))
    player.start()
    assert player.post("play", **player.line("stab Grell")).status_code == 507
    status, message = refusal(player.post("start", kind="fight", name="duel"))
    assert (status, "Delete" in message) == (507, True)
    player.ask("delete")
    assert player.start("duel")["prompt"]


@pytest.mark.parametrize(
    ("text", "said"),
    [("x" * 2001, "2,000 characters"), ("x" * 50_000, "too long"), ("look\n" * 11, "10 lines")],
)
def test_too_much_text_is_refused(player, text, said):
    player.start()
    status, message = refusal(player.post("play", **player.line(text)))
    assert (status, said in message) == (413, True)


def test_the_longest_line_is_taken_in_any_script(player):
    player.start()
    assert of_kind(player.say("🐉" * 2000), "typed")


@pytest.mark.parametrize(
    "body", [b"", b"[]", b"{", b"\xff", b'{"game": 7}', b'{"game": "\\ud800"}', b"[" * 9999]
)
def test_a_garbled_request_is_refused_in_words(player, body):
    response = player.client.post("/api/open", content=body, headers={"content-type": "application/json"})
    assert (response.status_code, response.json()["error"].startswith("Something is wrong")) == (400, True)


def test_a_form_is_refused(player):
    assert (
        player.client.post("/api/front", content="{}", headers={"content-type": "text/plain"}).status_code
        == 415
    )
