"""Two against the rabbit, and the sand-glass, on the screens."""

import re

from playwright.sync_api import expect

from tests.browser.phone import Phone


def test_two_are_offered_duo_lose_to_the_rabbit_and_make_room_for_a_third(room):
    ana, tv = room.seat("Ana"), room.tv()
    ben = room.table.join("Ben")
    ana.expects_failed_requests = True
    ana.page.locator(".dock button").click()
    tv.sees("Two can play Duo: both of you against me.")
    ana.tap("Yes")
    ana.take_the_turn()
    ben.act("configure", settings={"target": 1})
    ana.tell("A long way home")
    ana.sees("four from the pile")
    ana.pick(3)
    ana.sees("Which card is Ben's?")
    ana.pick(6)
    ana.lock()
    ana.on("locked")
    ben.act("ballot", cards=[1], votes=[3])
    tv.sees("A point for the rabbit.")
    expect(tv.page.locator(".runner[data-seat=rabbit]")).to_have_attribute("data-at", "1")
    expect(tv.page.locator(".spread li").nth(5)).to_contain_text(re.compile("The deck.*Ana"))
    ana.sees("The rabbit wins!")
    ana.sees("The rabbit beat Ana and Ben, 1 to 0.")
    ana.audit()

    mia = room.phone()
    mia.expects_failed_requests = True
    mia.field("Your name").fill("Mia")
    mia.tap("Join the game", "Yes")
    mia.sees("The rabbit wins!")
    assert room.table.view()["settings"]["rules"] == "standard"
    tv.page.goto(tv.page.url.replace("/table/", "/history/"))
    tv.sees("Against the rabbit")


def test_a_scorekeeper_enters_and_corrects_a_vote_for_the_deck(room):
    room.table.act("configure", settings={"rules": "duo"})
    for name in ("Ana", "Ben"):
        room.table.act("add_player", name=name)
    room.table.act("start", storyteller="s1")
    room.table.act("lay_out")
    keeper = room.open("/join/TEST#keep", Phone)
    rows = keeper.page.locator("fieldset.tally")
    rows.nth(0).get_by_role("button", name="The deck").click()
    rows.nth(1).get_by_role("button", name="Ana").click()
    keeper.tap("Score the round")
    keeper.sees("A point for the rabbit.")
    keeper.tap("That's not what I tapped")
    rows.nth(0).get_by_role("button", name="Ben").click()
    keeper.tap("Save")
    keeper.sees("You found each other!")
    assert (room.scores, room.table.view()["rabbit_score"]) == ([1, 1], 0)


def test_the_sand_glass_runs_on_the_screen_alone_and_stops_for_a_pause(room):
    ana, *_ = room.table.seat("Ana", "Ben", "Mia")
    tv = room.tv()
    room.start(timer=90)
    glass = tv.page.get_by_role("timer")
    expect(glass).to_contain_text(re.compile(r"1:[0-3]\d"))
    version, before = room.table.view()["version"], glass.text_content()
    expect(glass).not_to_have_text(before)
    assert room.table.view()["version"] == version
    ana.act("pause")
    tv.sees("The game is paused.")
    held = glass.text_content()
    tv.page.wait_for_timeout(1200)
    assert glass.text_content() == held
