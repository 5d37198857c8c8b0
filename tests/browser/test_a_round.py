import re

from playwright.sync_api import expect


def test_a_round_takes_three_taps_and_every_screen_is_sound(room):
    ana, ben, tv = room.seat("Ana"), room.seat("Ben"), room.tv()
    mia, theo = room.table.seat("Mia", "Theo")

    def audit():
        for screen in (ana, ben, tv):
            screen.audit()

    tv.sees("Theo")
    audit()
    ana.start()
    ben.on("who")
    ana.take_the_turn()
    ben.sees("Ana is thinking of a clue")
    audit()
    ana.tell("A long way home")
    ben.sees_clue("A long way home")
    tv.sees("A long way home")
    audit()

    ben.sees("Where is your own card?")
    ben.pick(2)
    ben.sees("Which card is Ana's?")
    ben.pick(4)
    expect(ben.page.locator("button.lock")).to_contain_text("Mine 2, voting 4")
    ben.audit()
    ben.lock()
    ana.vote(cards=[4])
    ana.sees("The storyteller doesn't vote")
    ben.sees("Waiting for Mia and Theo")
    assert not re.search(r"[24]", ben.page.locator("main").inner_text() + ben.announced())
    expect(tv.page.locator(".players .ready")).to_have_count(2)
    audit()

    mia.act("ballot", cards=[1], votes=[2])
    theo.act("ballot", cards=[3], votes=[2])
    ben.has_score(5)
    for text in ("Ana's card was 4", "Found the card", "Fooled Mia and Theo"):
        ben.sees(text)
    expect(tv.page.locator(".spread > li").nth(1)).to_contain_text(re.compile("2.*Ben.*Mia.*Theo"))
    expect(tv.page.locator(f".runner[data-seat={ben.api.seat}]")).to_have_attribute("data-at", "5")
    audit()


def test_a_vote_cannot_go_to_ones_own_card_and_a_locked_ballot_can_change(room):
    room.table.seat("Ana", "Mia", "Theo")
    ben = room.seat("Ben")
    room.start()
    ben.cards_down()
    ben.pick(2)
    ben.slot(2).click(force=True)
    ben.sees("That's your own card")
    expect(ben.page.locator("button.lock")).to_be_disabled()
    ben.pick(3)
    ben.lock()
    ben.tap("Change my ballot", "My vote")
    ben.pick(1)
    ben.lock()
    ben.sees("Your ballot is in")
    assert (ben.api.view()["you"]["cards"], ben.api.view()["you"]["votes"]) == ([2], [1])


def test_a_ballot_that_arrives_late_does_not_wipe_the_change_being_made(room):
    room.table.seat("Ana", "Mia", "Theo")
    ben = room.seat("Ben")
    room.start()
    ben.cards_down()
    ben.on("ballot")
    ben.pick(2, 3)
    held = []
    ben.page.route("**/act", lambda route: held.append(route), times=1)
    ben.lock()
    ben.tap("Change my ballot", "My vote")
    ben.pick(1)
    held[0].continue_()
    ben.has_sent_everything()
    ben.on("ballot")
    ben.lock()
    ben.sees("Your ballot is in")
    assert ben.api.view()["you"]["votes"] == [1]


def test_three_players_each_claim_two_cards(room):
    ben = room.ben_votes_last_of_three(mias_cards=[4, 5], mias_vote=3)
    ben.pick(2)
    ben.sees("1 of 2 chosen")
    ben.pick(3, 1)
    ben.lock()
    ben.has_score(4)


def test_a_clash_is_checked_by_everyone_and_a_second_is_settled_openly(room):
    ana, mia, theo = room.table.seat("Ana", "Mia", "Theo")
    ben, tv = room.seat("Ben"), room.tv()
    room.start()
    claims = {ana: 1, mia: 2, theo: 3}
    for phone, card in claims.items():
        phone.act("ballot", cards=[card], votes=[] if phone is ana else [1])
    ben.vote([2], [3])
    ben.tap("Check my card")
    ben.sees("Someone else claimed your number")
    tv.on("check")
    ben.audit()
    ben.lock()
    for phone, card in claims.items():
        phone.act("confirm", cards=[card])
    for card, name in ((2, "Mia"), (4, "Ben")):
        ben.sees(f"{name}, which card was yours?")
        ben.pick(card)
    ben.sees_round(2)
    assert room.scores == [3, 3, 4, 0]


def test_one_scorekeeper_enters_a_round_of_five_in_six_taps(room):
    keeper = room.phone()
    keeper.tap("No phones: just keep score", "Add a player")
    for name in ("Ana", "Ben", "Mia", "Theo", "Lucy"):
        keeper.field("Name").fill(name)
        keeper.tap("Add")
        expect(keeper.field("Name")).to_have_value("")
    keeper.tap("Done", "Start the game", "Ana")

    keeper.tap("Enter the votes")
    for voter, owner in {"Ben": "Ana", "Mia": "Ben", "Theo": "Ben", "Lucy": "Mia"}.items():
        keeper.page.get_by_role("group", name=f"{voter} voted for").get_by_role("button", name=owner).click()
    keeper.audit()
    keeper.tap("Score the round")
    keeper.sees_round(2)
    assert room.scores == [3, 5, 1, 0, 0]


def test_a_dials_vote_is_tapped_in_once_the_phones_are_final(room):
    ana, mia = room.table.seat("Ana", "Mia")
    ben, tv = room.seat("Ben"), room.tv()
    ana.act("add_player", name="Gran")
    room.start()
    ana.act("ballot", cards=[1], votes=[])
    mia.act("ballot", cards=[2], votes=[4])
    ben.vote([3], [1])
    ben.tap("The dials are set")
    for screen in (ben, tv):
        screen.sees("Gran, which card did you vote for?")
        screen.audit()
    ben.tap("Enter it all on one screen", "Ben", "Score the round")
    ben.sees_round(2)
    assert room.scores == [3, 0, 4, 1]


def test_a_wrong_tap_is_mended_without_anyone_else_voting_again(room):
    _, mia, theo = room.table.seat("Ana", "Mia", "Theo")
    ben = room.seat("Ben")
    room.start()
    room.table.play_round()
    mia.act("clue", text="Snow")
    theo.act("ballot", cards=[2], votes=[1])
    ben.menu("Fix a mistake", "Correct the last round")
    ben.sees("Correct round 1")
    ben.audit()
    ben.tap(re.compile(r"Ben: Vote"))
    ben.pick(4)
    ben.sees("That is Ben's own card.")
    ben.pick(1)
    ben.tap("Save")
    ben.has_score(3)
    ben.is_told("Round 1 was scored again")
    ben.sees_clue("Snow")
    assert theo.view()["you"]["votes"] == [1]
    assert room.scores == [3, 4, 0, 3]


def test_a_player_who_never_votes_is_skipped_and_the_menus_are_sound(room):
    ana, mia, _ = room.table.seat("Ana", "Mia", "Theo")
    ben = room.seat("Ben")
    room.start()
    ana.act("ballot", cards=[1], votes=[])
    mia.act("ballot", cards=[2], votes=[3])
    ben.vote([4], [1])
    ben.tap("Skip Theo", "Yes")
    ben.sees("Theo, which card was yours?")
    ben.pick(3)
    ben.sees_round(2)
    assert room.scores == [3, 0, 1, 3]

    ben.menu()
    ben.audit()
    for path in (("Players", "Change seats"), ("My name and rabbit", "Name and rabbit")):
        ben.tap(*path)
        ben.audit()
        ben.tap("Back", "Back")


def test_a_round_can_be_played_with_the_keyboard_alone(room):
    ana, mia, theo = room.table.seat("Ana", "Mia", "Theo")
    ben = room.seat("Ben")
    room.start()
    ana.act("ballot", cards=[1], votes=[])
    mia.act("ballot", cards=[2], votes=[3])
    theo.act("ballot", cards=[3], votes=[4])
    ben.on("ballot")
    for target in ("[data-slot='4']", "[data-slot='1']", "button.lock"):
        for _ in range(30):
            if ben.page.evaluate("target => document.activeElement.matches(target)", target):
                break
            ben.page.keyboard.press("Tab")
        ben.page.keyboard.press("Enter")
    ben.has_score(4)
    assert ben.page.evaluate("document.getAnimations().length") == 0
