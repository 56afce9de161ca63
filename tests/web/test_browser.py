"""The page, in a real browser. Each test is a new visitor to one public server."""

import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

import content
from arena.modes.starting import Start, new_game
from arena.narration.lines import Kind
from arena.session.session import GameSession
from benchmarks.serving import chromium, serving

pytestmark = pytest.mark.skipif(not chromium(), reason="no browser: install Chromium, or set ARENA_CHROMIUM")

DESKTOP = {"viewport": {"width": 1280, "height": 800}, "color_scheme": "light"}
PHONE = {
    "viewport": {"width": 360, "height": 720},
    "color_scheme": "dark",
    "is_mobile": True,
    "has_touch": True,
}
both_sizes = pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
MARKUP = "<img src=x onerror=alert(1)><i>Ball</i>"
PATIENCE = 20_000


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    home = tmp_path_factory.mktemp("host")
    (home / "encounters").mkdir()
    ballroom = (content.ROOT / "encounters" / "ballroom.toml").read_text(encoding="utf-8")
    for name in ("The Midnight Ball", "Captain Grell", "the fountain"):
        ballroom = ballroom.replace(f'"{name}"', f'"{name[-5:]} {MARKUP}"')
    (home / "encounters" / "marked-up.toml").write_text(ballroom, encoding="utf-8")
    expect.set_options(timeout=PATIENCE)
    with serving(home, "--public") as (address, _), sync_playwright() as playwright:
        yield address, playwright.chromium.launch(executable_path=chromium())


@pytest.fixture
def device():
    return DESKTOP


@pytest.fixture
def page(site, device):
    """It fails the test if a script fails, or if anything is fetched from elsewhere."""
    address, browser = site
    faults = []
    with browser.new_context(**device, reduced_motion="reduce") as context:
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.goto(address)
        yield page
    assert faults == []


def begin(page, title):
    page.locator(".card", has_text=title).click()
    page.get_by_text("More options").click()
    page.get_by_role("spinbutton", name="Seed").fill("15")
    page.keyboard.press("Enter")
    expect(page.get_by_role("log")).to_be_visible()


def say(page, text):
    line = page.get_by_label("What you do")
    line.fill(text)
    line.press("Enter")
    expect(page.locator("textarea")).to_have_value("")


def tab(page, name):
    page.get_by_role("navigation", name="Panels").get_by_role("button", name=name).click()


def check_access(page):
    faults = Axe().run(page).response["violations"]
    serious = [fault for fault in faults if fault["impact"] in ("serious", "critical")]
    assert [(fault["id"], [node["html"] for node in fault["nodes"]]) for fault in serious] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@both_sizes
def test_a_fight(page, device):
    expect(page.get_by_role("button", name="Fight now")).to_be_visible()
    check_access(page)
    begin(page, "The Midnight Ball")
    tab(page, "Map")
    intending = page.locator(".intents li", has_text="about to")
    assert page.locator(".arrows .intent").count() >= intending.count() > 0

    page.get_by_label("What you do").fill("drop the chandelier on ")
    page.locator(".token[data-id=guards]").click()
    expect(page.get_by_label("What you do")).to_have_value("drop the chandelier on the palace guards ")
    expect(page.locator("#reading")).to_contain_text("%")
    for lit in ("[data-id=guards].lit", "[data-id=chandelier].lit"):
        expect(page.locator(lit)).to_be_visible()
    if device is PHONE:
        check_access(page)
    page.keyboard.press("Enter")

    roll = page.locator(".roll").first
    roll.locator("summary").click()
    pips = [die.locator("circle").count() for die in roll.locator(".hand").first.locator(".die").all()]
    expect(roll.get_by_role("listitem").nth(1)).to_contain_text(f"on 3d6: {'+'.join(map(str, pips))}")
    check_access(page)
    roll.get_by_role("button", name="Attacking").first.click()
    expect(page.get_by_role("dialog", name="Attacking")).to_contain_text("as published")
    page.keyboard.press("Escape")

    tab(page, "Map")
    page.locator(".prop[data-id=fountain]").click()
    expect(page.locator(".typed").last).to_contain_text("look at the fountain")
    tab(page, "Sheet")
    expect(page.locator(".score", has_text="Agility")).to_be_visible()
    say(page, "could I surrender?")
    page.get_by_role("button", name="yes").last.click()
    expect(page.get_by_role("log").get_by_role("button", name="rematch")).to_be_visible()
    expect(page.locator(".verdict")).to_contain_text("the fight is lost")
    page.get_by_role("button", name="Fight again").click()
    expect(page.locator(".verdict")).to_be_hidden()


@both_sizes
def test_a_lesson_by_keyboard_alone(page, device):
    expect(page.get_by_role("heading", name="Villain Arena")).to_be_focused()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("banner")).to_contain_text("step 1 of")
    if device is DESKTOP:
        expect(page.get_by_label("What you do")).to_be_focused()
    demonstration = GameSession(new_game(Start("lesson", "first", auto=True))).start()
    for kind, text in demonstration.lines:
        if kind is Kind.TYPED:
            say(page, text)
    expect(page.get_by_role("banner")).to_contain_text(re.compile(r"step (\d+) of \1"))
    say(page, "skip")  # the last step is a free fight
    expect(page.get_by_role("button", name="Next:")).to_be_focused()
    check_access(page)
    page.keyboard.press("Enter")
    expect(page.get_by_role("banner")).to_contain_text("step 1 of")


@both_sizes
def test_a_campaign_stop(page, device):
    page.get_by_role("button", name="Campaign").first.click()
    page.get_by_text("More options").click()
    page.get_by_role("spinbutton", name="Seed").fill("15")
    page.keyboard.press("Enter")
    expect(page.get_by_role("banner")).to_contain_text("stop 1 of 7")
    page.locator(".option:enabled").first.click()
    expect(page.locator(".round")).to_be_attached()
    say(page, "I surrender")
    for _ in range(5):  # whatever follows a defeat, up to the next fork
        if "stop 2 of 7" not in page.get_by_role("banner").inner_text():
            answered = page.locator(".typed").count()
            page.locator(".option:enabled").first.click()
            expect(page.locator(".typed")).to_have_count(answered + 1)
    tab(page, "Road")
    road = page.get_by_role("complementary", name="Road").get_by_role("listitem")
    expect(road).to_have_class(["past", "here", *["ahead"] * 5])
    check_access(page)


def test_a_lost_reply_a_reload_and_a_second_tab_lose_nothing_and_text_stays_text(page):
    begin(page, MARKUP)
    page.route("**/api/play", lambda route: (route.fetch(), route.abort()), times=1)
    say(page, "stab the guards")
    say(page, f"look at {MARKUP}")
    page.get_by_label("What you do").fill("half a thou")
    page.reload()
    expect(page.get_by_label("What you do")).to_have_value("half a thou")
    expect(page.locator(".typed")).to_have_text(
        ["You typed: stab the guards", f"You typed: look at {MARKUP}"]
    )
    for shown in ("h1", "[data-id=grell]", "[data-id=fountain]"):
        expect(page.locator(shown)).to_contain_text(MARKUP)
    assert page.locator("img[src=x]").count() == 0

    other = page.context.new_page()
    other.goto(page.url)
    say(other, "undo")
    expect(page.locator(".typed").last).to_contain_text("undo")
    with page.expect_download() as download:
        page.get_by_role("button", name="Transcript").click()
    assert "The music stops" in Path(download.value.path()).read_text(encoding="utf-8")
