"""A screen is drawn from the present state, and says what to do now."""

import re

from playwright.sync_api import expect

from tests.browser.phone import Phone

SMALL = {"width": 320, "height": 568}


def no_sheet(phone):
    expect(phone.page.locator("dialog")).to_have_count(0)


def test_the_lesson_follows_the_table_and_the_coach_stays_in_view_to_its_last_tip(room):
    ana, tv = room.seat("Ana", viewport=SMALL), room.tv()
    room.table.seat("Ben", "Mia")
    ana.tap("We're new")
    for screen in (ana, tv):
        screen.sees("7 cards")
        screen.audit()
    theo = room.table.join("Theo")
    theo.act("arrange", seats=["s1", "s2", "s4", "s3"])
    for screen in (ana, tv):
        screen.has_version(room.table.view()["version"])
        screen.on("lesson")
        screen.sees("6 cards")
    ana.tap("Got it")
    ana.start()
    ana.take_the_turn()
    ana.is_told("Aim for a clue that some will get")
    ana.tap("Need an idea?")
    ana.sees("Try ")
    ana.tell("Rain")
    ana.is_told("tell it where yours lies")
    room.table.play_round()
    ana.is_told("Move the rabbits on the board")
    ana.menu()
    ana.page.get_by_role("link", name="Rules").click()
    ana.sees("With three players")
    ana.audit()


def test_sheets_show_and_save_only_what_is_true_now(room):
    ana, mia, _ = room.table.seat("Ana", "Mia", "Theo")
    ben = room.seat("Ben")
    ben.expects_failed_requests = True
    ana.act("start")
    ben.tap("Someone else")
    mia.act("storyteller")
    no_sheet(ben)

    ben.menu("My name and rabbit", "Name and rabbit")
    ben.api.act("profile", colour="teal")
    ben.field("Also called").fill("Dad, Benny,")
    ben.tap("Save", "Close")
    me = room.table.view()["players"][3]
    assert (me["colour"], me["aliases"]) == ("teal", ["Dad", "Benny"])

    ben.menu("Settings")
    target = ben.field("Target score")
    target.fill("250")
    target.press("Enter")
    ben.sees("The target score must be a whole number from 1 to 200.")
    expect(target).to_have_value("30")
    ana.act("adjust", seat=mia.seat, score=12)
    for answer, kept in (("Cancel", "30"), ("Yes", "10")):
        target.fill("10")
        ben.tap("Save")
        ben.sees("Mia has 12 already")
        ben.tap(answer)
        expect(target).to_have_value(kept)

    ben.tap("Back", "Fix a mistake", "Set the scores")
    ben.field("Ana").fill("4")
    ben.field("Ben").fill("5")
    ben.tap("Save")
    ben.has_score(5)
    ben.menu("Fix a mistake", "Take back the changed score", "Yes")
    ben.has_score(0)
    assert room.scores == [0, 12, 0, 0]


def test_a_skip_that_costs_the_round_says_so_and_old_points_are_not_shown_as_new(room):
    _, mia = room.table.seat("Ana", "Mia")
    ben, tv = room.seat("Ben", viewport=SMALL), room.tv(viewport={"width": 960, "height": 540})
    room.start()
    room.table.play_round()
    ben.sees("+4")
    mia.act("ballot", cards=[1], votes=[])
    ben.vote([2, 3], [1])
    ben.tap("Skip Ana")
    ben.sees("this round is thrown away and played again")
    ben.tap("Yes")
    for screen in (ben, tv):
        screen.is_told("We play this round again")
        expect(screen.page.locator(".gain")).to_have_count(0)
    expect(ben.page.locator(".points:visible")).to_have_count(0)

    zoe = room.phone(viewport=SMALL).join("Zoe")
    for screen in (ben, tv, zoe):
        screen.is_told("Hands have 6 cards now")
    assert tv.layout_faults() == []
    zoe.tap("Where does Zoe sit?", "Ana")
    room.table.until(lambda view: [p["name"] for p in view["players"]] == ["Ana", "Zoe", "Mia", "Ben"])
    expect(zoe.button("Where does Zoe sit?")).to_have_count(0)
    ben.cards_down()
    ben.sees("Were 5 cards already laid out by then?")
    ben.tap("No")
    expect(ben.page.locator(".slot")).to_have_count(4)


def test_a_scorekeeper_mends_the_storyteller_and_keeps_the_ending_as_it_was(room):
    for name in ("Ana", "Ben", "Mia", "Theo"):
        room.table.act("add_player", name=name)
    room.table.act("start", storyteller="s1")
    room.table.act("tally", voted_for={"s2": ["s1"], "s3": ["s2"], "s4": ["s1"]})
    keeper = room.open("/join/TEST#keep", Phone)
    keeper.tap("That's not what I tapped")
    keeper.field("Storyteller").select_option(label="Ben")
    keeper.page.get_by_role("group", name="Ana voted for").get_by_role("button", name="Mia").click()
    keeper.audit()
    keeper.tap("Save")
    keeper.sees("Mia is thinking of a clue")
    assert room.scores == [1, 3, 4, 0]

    room.table.act("leave", seat="s3")
    room.table.act("end")
    room.table.act("profile", seat="s2", name="Benjamin")
    room.table.join("Zoe")
    keeper.has_version(room.table.view()["version"])
    keeper.sees("Mia wins!")
    keeper.tap(re.compile("^Round 1"))
    expect(keeper.page.locator("dialog .finishers bdi")).to_have_text(["Mia", "Ben", "Ana", "Theo"])
    keeper.tap("Close", re.compile("Carry on"))
    keeper.sees("The ending is taken back for everyone")
    assert room.table.view()["phase"] == "finished"
