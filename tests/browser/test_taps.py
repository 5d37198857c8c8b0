"""A tap does what the person saw."""

import re

from playwright.sync_api import expect

from tests.browser.phone import Phone


def middle_of(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def stop_the_clock(phone):
    """From here on the page's time passes only when the test says, however slow the machine is."""
    phone.page.clock.install(time=0)
    phone.page.wait_for_function("() => !document.querySelector('[data-changed]')")
    phone.page.clock.pause_at(phone.page.evaluate("Date.now() / 1000") + 2)


def round_with_two_dials(room, **options):
    ana, ben = room.table.join("Ana"), room.seat("Ben", **options)
    for name in ("Gran", "Tom"):
        ana.act("add_player", name=name)
    room.start()
    ana.act("ballot", cards=[1], votes=[])
    ben.api.act("ballot", cards=[2], votes=[1])
    ana.act("dials_set")
    ben.sees("Gran, which card did you vote for?")
    return ana, ben


def open_votes(room):
    return [entry["votes"] for entry in room.table.view()["open"]["entries"][2:]]


def test_a_second_person_tapping_in_the_same_dial_does_not_answer_for_the_next(room):
    ana, ben = round_with_two_dials(room, hasty=False)
    stop_the_clock(ben)
    ana.act("enter", entries=[{"seat": "s3", "votes": [2]}])
    ben.sees("Tom, which card did you vote for?")
    ben.page.clock.run_for(300)
    ben.page.mouse.click(*middle_of(ben.slot(2)))
    ben.page.clock.run_for(700)
    ben.pick(1)
    ben.sees("Gran, which card was yours?")
    assert open_votes(room) == [[2], [1]]


def test_an_answer_that_is_overtaken_on_its_way_changes_nothing(room):
    ana, ben = round_with_two_dials(room)
    ben.expects_failed_requests = True
    held = []
    ben.page.route("**/act", lambda route: held.append(route), times=1)
    with ben.page.expect_request("**/act"):
        ben.pick(1)
    ana.act("enter", entries=[{"seat": "s3", "votes": [2]}])
    ben.sees("Tom, which card did you vote for?")
    held[0].continue_()
    expect(ben.page.locator(".toast .problem")).to_be_visible()
    assert open_votes(room) == [[2], []]


def test_a_double_tap_on_lock_in_does_not_open_the_next_vote(room):
    ana, mia, theo = room.table.seat("Ana", "Mia", "Theo")
    ben = room.seat("Ben", hasty=False)
    room.start()
    for phone, card, votes in ((ana, 1, []), (mia, 2, [1]), (theo, 3, [2])):
        phone.act("ballot", cards=[card], votes=votes)
    ben.pick(4, 1)
    stop_the_clock(ben)
    ben.lock()
    ben.sees_round(2)
    ben.page.clock.run_for(200)
    for name in ("Cards are down, vote", "That's not what I tapped"):
        ben.page.mouse.click(*middle_of(ben.button(name)))
    expect(ben.page.locator("dialog")).to_have_count(0)
    assert room.table.view()["phase"] == "clue"


def test_cancel_withdraws_a_request_for_a_seat_and_another_can_follow(room):
    ana, spare = room.seat("Ana"), room.phone(hasty=False)
    room.table.seat("Ben", "Mia")
    spare.tap("I already have a seat")
    spare.button("Ben").dblclick()
    ana.sees("Another phone wants Ben's seat")
    spare.tap("Cancel")
    expect(ana.button("Yes, allow it")).to_have_count(0)
    expect(ana.page.locator("footer .caption")).not_to_contain_text("seat")
    spare.tap("I already have a seat", "Mia")
    ana.sees("Another phone wants Mia's seat")
    ana.tap("Yes, allow it")
    expect(spare.page.locator(".bar .who")).to_have_text("Mia")
    assert room.table.phones[1].view()["you"]["seat"] == "s2"


def test_a_correction_marks_what_is_there_and_says_what_replay_and_end_would_do(room):
    ana, *_ = room.table.seat("Ana", "Mia", "Theo")
    ben = room.seat("Ben")
    room.start()
    for _ in range(3):
        room.table.play_round()
    for _ in range(3):
        ana.act("undo")
    ben.sees("Correct round 1")
    ben.tap(re.compile("Ben: Vote"))
    expect(ben.slot(2)).to_contain_text("Vote")
    expect(ben.slot(4)).to_contain_text("Own card")
    ben.pick(1)
    ben.menu("Fix a mistake", "Replay this round")
    ben.sees(re.compile("Throw round 1 away.*Rounds 2 and 3 are kept"))
    ben.tap("Close")
    ben.menu("End the game")
    ben.sees(re.compile("The correction is dropped.*Rounds 2 and 3 are kept"))
    ben.tap("Close", "Score the round")
    ben.sees("Correct round 2")
    ana.act("end")
    ben.sees("Ben's vote was corrected. Before: 2. Now: 1.")


def test_a_scorekeeper_finishes_the_round_when_a_guest_joins_and_is_then_told_the_way_on(room):
    for name in ("Ana", "Ben", "Mia"):
        room.table.act("add_player", name=name)
    room.table.act("start", storyteller="s1")
    keeper = room.open("/join/TEST#keep", Phone)
    keeper.tap("Enter the votes")

    def enter(voter, owner):
        keeper.page.get_by_role("group", name=f"{voter} voted for").get_by_role("button", name=owner).click()

    enter("Ben", "Ana")
    guest = room.table.join("Zoe")
    keeper.has_version(room.table.view()["version"])
    enter("Mia", "Ben")
    keeper.tap("Score the round")
    keeper.sees("Zoe now plays on a phone")
    assert room.scores == [3, 4, 0, 0]
    keeper.audit()
    keeper.tap("Ana")
    room.table.until(lambda view: view["status"]["reclaims"])
    guest.act("allow", seat="s1")
    keeper.has_score(3)


def test_the_lesson_opens_and_closes_on_each_phone_by_itself(room):
    ana, ben, mia = (room.seat(name) for name in ("Ana", "Ben", "Mia"))
    room.start()
    ana.api.act("lay_out")
    ben.pick(2)
    mia.menu("We're new")
    mia.on("lesson")
    ana.tap("How to play", "Got it")
    ana.on("ballot")
    ben.on("ballot")
    ben.sees("1 of 2 chosen")
    ana.api.act("hush")
    mia.has_version(room.table.view()["version"])
    mia.sees("7 cards")
    mia.page.go_back()
    mia.on("ballot")


def clash(room):
    """Three players. Ben claims 2 and 5 and votes for 4, and Mia claims 5 too."""
    ben = room.ben_votes_last_of_three(mias_cards=[3, 5], mias_vote=1)
    ben.vote([2, 5], [4])
    return ben


def test_a_check_is_covered_until_asked_for_and_a_third_card_pushes_none_out(room):
    ben = clash(room)
    ben.on("cover")
    assert not re.search(r"[245]|Someone else", ben.page.locator("main").inner_text() + ben.announced())
    ben.audit()
    ben.tap("Check my card")
    ben.pick(4)
    ben.sees("You have chosen 2 already")
    expect(ben.page.locator("button.lock")).to_contain_text("Mine 2 and 5")


def test_only_the_card_can_be_changed_after_a_second_vote(room):
    ben = clash(room)
    ben.tap("Check my card")
    ben.pick(5, 4, 1)
    ben.lock()
    ben.sees("Thanks, that's confirmed")
    ben.tap("Change my ballot")
    expect(ben.page.locator("button.lock")).to_contain_text("Mine 2 and 4, voting 1")
    ben.pick(4, 3)
    ben.sees("Your first vote, for 4, counts again.")
    ben.lock()
    ben.sees("Thanks, that's confirmed")
    assert [ben.api.view()["you"][part] for part in ("cards", "votes")] == [[2, 3], [4]]


def test_a_target_past_the_limit_is_refused_with_the_limit_and_back_closes_one_sheet(room):
    ana = room.seat("Ana")
    ana.expects_failed_requests = True
    ana.menu("Settings")
    ana.field("Target score").fill("250")
    ana.page.go_back()
    ana.sees("200")
    expect(ana.page.locator("dialog h2")).to_have_text("Menu")
    ana.page.go_back()
    expect(ana.page.locator("dialog")).to_have_count(0)
    ana.on("lobby")
    assert room.table.view()["settings"]["target"] == 30

    # A sheet that is closed by its button leaves nothing behind for Back to undo.
    ana.menu("Close")
    ana.page.wait_for_function("() => !history.state")


def test_a_join_after_the_clue_asks_whether_the_cards_were_down(room):
    ana, *_ = room.table.seat("Ana", "Mia", "Theo")
    ben, tv = room.seat("Ben"), room.tv()
    room.start()
    ana.act("clue", text="Rain")
    room.table.join("Zoe")
    for screen in (ben, tv):
        screen.sees("Zoe has come in.")
        screen.sees("Were the 4 cards already laid out?")
        screen.audit()
        assert screen.layout_faults() == []
    ben.tap("Yes, they're down")
    expect(ben.page.locator(".slot")).to_have_count(4)

    # A ballot that was waiting offline is for the earlier cards, so it answers with yes.
    ana.act("replay")
    ana.act("clue", text="Snow")
    ben.sees_clue("Snow")
    ben.expects_failed_requests = True
    ben.context.set_offline(True)
    ben.vote([2], [1])
    room.table.join("Max")
    ben.context.set_offline(False)
    ben.sees("Your ballot is in")
    assert (room.table.view()["slots"], ben.api.view()["you"]["votes"]) == (5, [1])


def test_a_double_tap_acts_once_in_a_sheet_and_sets_no_trap(room):
    room.table.seat("Ben", "Mia", "Theo", "Lucy", "Omar")
    ana = room.seat("Ana", hasty=False)
    room.start(teller=5, rules="party")
    ana.api.act("lay_out")
    ana.on("ballot")
    stop_the_clock(ana)

    def twice(control):
        ana.page.clock.run_for(700)
        ana.page.mouse.dblclick(*middle_of(control))

    twice(ana.slot(3))
    ana.sees("Which card is the trap?")
    expect(ana.page.locator(".slot.is-trap")).to_have_count(0)
    # Each opens a sheet under the finger, with a button or the backdrop there.
    for name, title in (("Menu", "Menu"), ("Players", "Players"), ("Omar", "Omar")):
        twice(ana.button(name))
        expect(ana.page.locator("dialog h2")).to_have_text(title)
    twice(ana.button("Switch to a dial"))
    expect(ana.page.locator("dialog h2")).to_contain_text("Switch Omar to a dial?")
    expect(ana.page.locator("dialog")).to_have_attribute("data-changed", "")
    assert not any(player["dial"] for player in room.table.view()["players"])


def test_a_slow_reply_does_not_bring_back_an_older_view(room):
    ana = room.seat("Ana")
    room.table.seat("Ben")
    held = []
    ana.page.route("**/act", lambda route: held.append(route))
    with ana.page.expect_request("**/act"):
        ana.tap("Move Ben up")
    ana.sees("Ben")
    old_view = room.table.call("/api/act", held[0].request.post_data_json, ana.api.token)
    room.table.seat("Mia")
    ana.sees("Mia")
    # Actions go one at a time, so the second leaves only when the first one's reply has been dealt with.
    with ana.page.expect_request("**/act"):
        ana.tap("Move Mia up")
        held[0].fulfill(json=old_view)
    assert ana.page.locator(".seating li").count() == 3
