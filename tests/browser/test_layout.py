"""Every screen, over sizes, languages, numbers of players, and long names and clues.

LAYOUT_SHOTS=FOLDER also saves a picture of each. LAYOUT_ALL=1 adds sizes, and every language for every table.
"""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from companion.languages.catalogue import catalogue, languages
from tests.browser.browsers import TV, scanned
from tests.browser.camera import take_photo
from tests.browser.phone import Phone

PHONES = ((320, 568), (390, 844))
TVS = ((960, 540), (1024, 768))
if os.environ.get("LAYOUT_ALL"):
    PHONES += ((360, 640), (568, 320), (768, 1024))
    TVS += ((320, 568), (768, 1024), (1280, 720), (1920, 1080))

FAMILY = ["Christopher", "Amélie", "Maximiliane", "Great-aunt Henrietta", "Bartholomew", "Zoë"]
FAMILY += ["Jean-Christophe", "Konstantinos", "Guadalupe", "Wilhelmina", "Mohammed", "Ann"]
LONG = ["María de los Ángeles Fernández-Castañeda y Villalobos", "W" * 60, "عبد الرحمن بن محمد"]
LONG += ["Wolfeschlegelsteinhausenbergerdorff", "Αλέξανδρος Παπαδόπουλος", *FAMILY[:7]]
TWO_LINES = "Somewhere over the rainbow, tomorrow morning"
LONGEST = ("Unquestionably the rain came down on all the sleeping houses. " * 9)[:500]
TABLES = {
    "three": ("standard", FAMILY[:3], "Donaudampfschiff"),
    "eight": ("standard", FAMILY[:8], TWO_LINES),
    "twelve": ("odyssey", LONG, LONGEST),
    "team": ("team", FAMILY[:10], TWO_LINES * 2),
    "party": ("party", FAMILY[:6], "Moon"),
    "duo": ("duo", FAMILY[2:4], TWO_LINES),
}
CASES = [("three", "fr"), ("eight", "de"), ("twelve", "en"), ("team", "es"), ("duo", "de")]
if os.environ.get("LAYOUT_ALL"):
    CASES = [(table, language) for table in TABLES for language in languages()]

#: What to do now, and on the table screen the scores.
ALWAYS_IN_SIGHT = ".instructions > *, .players .number"


class Sweep:
    def __init__(self, case):
        self.case, self.faults = case, []

    def look(self, screen, label, sizes, in_sight=None):
        page = screen.page
        for width, height in sizes:
            page.set_viewport_size({"width": width, "height": height})
            found = screen.layout_faults()
            is_tv = sizes is TVS and width > height
            if is_tv or (sizes is not TVS and height >= 568 and not page.locator("dialog").count()):
                page.evaluate("scrollTo(0, 0)")
                found += screen.out_of_sight(", ".join(filter(None, (ALWAYS_IN_SIGHT, in_sight))))
            if is_tv and page.evaluate("document.documentElement.scrollHeight") > height:
                found.append("the table screen scrolls")
            self.faults += [f"{label} at {width}x{height}: {fault}" for fault in found]
            if folder := os.environ.get("LAYOUT_SHOTS"):
                page.screenshot(path=Path(folder) / f"{self.case}-{label}-{width}x{height}.png")


def ballots(table, clash=False):
    """Everyone on a phone claims the next free cards; most fall for one decoy, and two find the card."""
    view = table.view()
    free = iter(range(1, view["slots"] + 1))
    for at, phone in enumerate(table.phones):
        duty = phone.view()["you"]["duty"]
        cards = [next(free) for _ in range(duty["cards"])]
        if clash and at == 2:
            cards[0] = 1
        votes = [1 if at in (1, len(table.phones) - 1) and at != 2 else 2]
        if duty["either"] or not duty["votes"]:
            votes = []
        phone.act("ballot", cards=cards, votes=votes, trap=3 if duty["trap"] else None)


def show_pictures(browser, phone, labels):
    with browser.new_page(viewport={"width": 2000, "height": 1500}) as page:
        page.goto(Path(__file__).with_name("five_cards.svg").as_uri())
        take_photo(phone, page.screenshot(type="jpeg"), labels["take"])
    phone.tap(labels["accept"])
    phone.page.locator("main img.picture").nth(4).wait_for()


@pytest.mark.parametrize(("kind", "language"), CASES)
def test_everything_fits(room, browser, kind, language):
    edition, names, clue = TABLES[kind]
    table, sweep, text = room.table, Sweep(f"{kind}-{language}"), catalogue(language, "pages")
    first = table.join(names[0])
    phone, tv = room.phone(locale=language), room.tv()
    first.act("configure", settings={"rules": edition, "language": language, "timer": 600 * (kind == "duo")})
    expect(tv.page.locator("html")).to_have_attribute("lang", language)
    phone.on("join")
    sweep.look(phone, "join", PHONES)
    phone.join_as(second := table.join(names[1]))
    table.seat(*names[2:])

    def look(screen, scene, in_sight=None):
        """Either may be `None`, where it has nothing new to show."""
        version = table.view()["version"]
        if screen:
            phone.on(screen)
            phone.has_version(version)
            sweep.look(phone, f"phone-{screen}-{scene}", PHONES, in_sight)
        if scene:
            tv.on(scene)
            tv.has_version(version)
            sweep.look(tv, f"tv-{scene}", TVS)

    look("lobby", "lobby", ".dock button")
    first.act("teach")
    look(None, "lesson")
    room.start()
    first.act("hush")
    look("clue", "clue")
    first.act("clue", text=clue)
    if kind in ("three", "twelve"):
        ballots(table, clash=True)
        look("cover", "check", ".dock button")
        first.act("replay")
        first.act("clue", text=clue)
        tv.is_told(text["chore"]["replayed"])
    look("ballot", "cards")
    first.act("lay_out")
    if kind == "three":
        show_pictures(browser, phone, text["pictures"])
        tv.page.locator(".gallery img").nth(4).wait_for()
        look("ballot", None)
    look(None, "ballot")
    ballots(table)
    look("clue", "reveal", ".next h1, .next input, .dispute")
    phone.page.set_viewport_size({"width": 320, "height": 568})
    # At the foot of the page nothing is half under the dock.
    phone.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    phone.audit()

    phone.tap(text["menu"]["title"])
    sweep.look(phone, "menu", PHONES)
    for sheet in ("settings", "players", "mistakes"):
        phone.tap(text["menu"][sheet])
        sweep.look(phone, sheet, PHONES[:1])
        phone.tap(text["back"])
    phone.tap(text["close"])

    phone.tap(text["reveal"]["dispute"])
    look("amend", None, ".dock button")
    first.act("undo")
    look("open", "open")
    first.act("redo")
    second.act("clue", text=clue)
    duty = second.view()["you"]["duty"]
    trap = 2 if duty["trap"] else None
    second.act("ballot", cards=[1] * duty["cards"], votes=[2] * duty["votes"], trap=trap)
    look("locked", None)
    first.act("end")
    expect(phone.page.locator(".chart")).to_be_visible()
    tv.skip_to_the_chart()
    look("finished", "finished")
    tv.page.set_viewport_size(TV)
    assert scanned(tv.page.screenshot()) == [f"{table.url}/join/TEST"]

    for path in ("rules", "history", "card"):
        tv.page.goto(re.sub("/(table|rules|history)/TEST.*", f"/{path}/TEST?lang={language}", tv.page.url))
        sweep.look(tv, path, PHONES[:1])
    assert not sweep.faults, "\n".join(sweep.faults)


def test_the_scorekeepers_sheet_fits(room):
    room.table.act("configure", settings={"rules": "team", "language": "de"})
    for name in FAMILY:
        room.table.act("add_player", name=name)
    room.table.act("start", storyteller="s1")
    room.table.act("lay_out")
    keeper, sweep = room.open("/join/TEST#keep", Phone, locale="de"), Sweep("keeper")
    keeper.sees("stimmten für")
    sweep.look(keeper, "tally", PHONES, ".dock button")
    assert sweep.faults == []


def test_the_sweep_notices_each_kind_of_fault(room):
    room.table.seat(*FAMILY[:3])
    tv = room.tv()
    tv.sees("Maximiliane")
    for selector, css, fault in (
        (".seat bdi", "width: 2em", "broken word: Christopher"),
        (".seat bdi", "width: 2em; overflow: hidden; white-space: nowrap", 'cut: "Christopher"'),
        (".seat", "translate: 8rem", "overlap"),
        (".invitation .code", "translate: 0 -12rem", "covered QR code"),
    ):
        part = tv.page.locator(selector).first
        before = part.evaluate("(part, css) => [part.style.cssText, part.style.cssText += css][0]", css)
        assert [found for found in tv.layout_faults() if found.startswith(fault)], fault
        part.evaluate("(part, css) => part.style.cssText = css", before)
    assert tv.layout_faults() == []
