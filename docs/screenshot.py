"""Take the README's picture of real play in a browser: `python -m docs.screenshot`. It needs Chromium."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.serving import chromium, serving
from docs import excerpt

PICTURE = Path(__file__).with_name("browser.png")


def play(page: Page) -> None:
    page.locator(".card", has_text="The Midnight Ball").click()
    page.get_by_text("More options").click()
    page.get_by_role("spinbutton", name="Seed").fill(str(excerpt.played()[0]))
    page.get_by_role("button", name="Begin").click()
    expect.set_options(timeout=60_000)
    line = page.get_by_label("What you do")
    *played, typing = excerpt.LINES
    for text in played:
        line.fill(text)
        line.press("Enter")
        expect(line).to_be_empty()
    line.fill(typing)
    expect(page.locator(".chance")).to_be_visible()
    expect(page.locator(".prop.lit")).to_contain_text("chandelier")


def main() -> None:
    if not (program := chromium()):
        sys.exit("Install Chromium, or name it in ARENA_CHROMIUM.")
    with TemporaryDirectory() as home, serving(Path(home)) as (address, _), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        page = browser.new_page(viewport={"width": 1280, "height": 860}, reduced_motion="reduce")
        page.goto(address)
        play(page)
        page.screenshot(path=PICTURE)


if __name__ == "__main__":
    main()
