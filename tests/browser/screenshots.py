"""Plays a few rounds in real browsers, and photographs them for the README."""

import tempfile
from pathlib import Path

from tests.browser.browsers import chromium
from tests.browser.camera import show_five_cards
from tests.browser.room import Room
from tests.running import Running

FOLDER = Path(__file__).resolve().parents[2] / "docs" / "screenshots"
EARLIER = (("Monday morning", 2), ("The last biscuit", 0), ("Lost in translation", 3), ("Grandma's attic", 1))


def photograph(screen, name):
    screen.page.evaluate("scrollTo(0, 0)")
    screen.page.wait_for_timeout(500)
    screen.page.screenshot(path=FOLDER / f"{name}.png")
    print(f"docs/screenshots/{name}.png")


with (
    tempfile.TemporaryDirectory() as folder,
    Running(folder, "--address", "dixit.local", code="KLRS") as table,
    chromium() as browser,
    Room(browser, table) as room,
):
    tv = room.tv(viewport={"width": 1280, "height": 720})
    ana = room.seat("Ana", device_scale_factor=1.5)
    ben, mia, leo, priya = table.seat("Ben", "Mia", "Léo", "Priya")
    room.start()
    for clue, finders in EARLIER:
        table.play_round(finders, clue)
    priya.act("clue", text="A long way home")
    ana.on("ballot")
    show_five_cards(browser, ana)
    for phone, mine, votes in ((priya, 4, []), (ben, 1, [4]), (mia, 5, [2]), (leo, 3, [2])):
        phone.act("ballot", cards=[mine], votes=votes)
    tv.page.locator(".gallery img").nth(4).wait_for()
    photograph(tv, "table-vote")
    ana.pick(2, 4)
    photograph(ana, "phone-ballot")
    ana.lock()
    tv.on("reveal")
    photograph(ana, "phone-reveal")
    photograph(tv, "table")
