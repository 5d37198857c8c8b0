import csv
import json

from playwright.sync_api import expect

from tests.browser.browsers import Screen


def saved(screen, name, folder):
    with screen.page.expect_download() as download:
        screen.page.get_by_role("link", name=name).first.click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def test_the_ending_its_keepsake_the_history_and_a_rematch(room, browser, tmp_path):
    ana, tv = room.seat("Ana"), room.tv()
    room.table.seat("=Ben()", "Mia", "Theo")
    room.start(target=7)
    clues = ["<b>Rain</b>", "+1 for the moon"]
    for clue in clues:
        view = room.table.play_round(clue=clue)
    assert view["phase"] == "finished"
    tv.tap("Show the ending")
    tv.skip_to_the_chart()
    for screen in (ana, tv):
        for text in ("=Ben() wins!", "The race", "Best bluffer"):
            screen.sees(text)
        expect(screen.page.locator(".chart polyline")).to_have_count(4)
        expect(screen.page.locator(".chart .round-number")).to_have_text(["1", "2"])
        screen.audit()

    keepsake = Screen(browser, saved(ana, "Save as a keepsake", tmp_path).as_uri(), offline=True)
    room.screens.append(keepsake)
    expect(keepsake.page.locator(".told-round h3")).to_have_text(clues)
    expect(keepsake.page.locator("script, link[href^='/'], img")).to_have_count(0)
    keepsake.audit()

    past = room.open("/history/TEST")
    past.sees("Regulars")
    past.audit()
    with saved(past, "Everything as CSV", tmp_path).open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 8 and not any(cell.startswith(("=", "+")) for row in rows for cell in row.values())
    [game] = json.loads(saved(past, "Everything as JSON", tmp_path).read_bytes())["games"]
    assert [round["clue"] for round in game["rounds"]] == clues

    ana.tap("Play again")
    tv.on("lobby")
    assert room.scores == [0, 0, 0, 0]


def test_with_no_sound_the_deciding_round_is_shown_before_the_ending(room):
    ana, tv = room.seat("Ana"), room.tv()
    room.table.seat("Ben", "Mia", "Theo")
    room.start(target=3)
    tv.on("clue")
    tv.page.clock.install()
    room.table.play_round()
    for screen in (ana, tv):
        screen.sees("Ana's card was 1")
        screen.sees("Ben wins!")
    tv.page.clock.fast_forward(12_000)
    tv.on("finished")


def test_the_winner_stays_crowned_and_a_tied_award_shows_both(room):
    ana = room.seat("Ana")
    ben, *_ = room.table.seat("Ben", "Mia", "Theo")
    room.start(target=4)
    room.table.play_round(finders=2)
    ben.act("profile", name="Benjamin")
    ben.act("leave")
    ana.has_version(room.table.view()["version"])
    ana.sees("Ben wins!")
    award = ana.page.locator(".awards li", has_text="Sharpest eye")
    expect(award).to_contain_text("Ben and Mia")
    expect(award.locator(".rabbit")).to_have_count(2)


def test_a_past_game_is_deleted_only_after_a_question(room):
    ana, *_ = room.table.seat("Ana", "Ben", "Mia")
    room.start(target=3)
    room.table.play_round()
    ana.act("rematch")
    past = room.open("/history/TEST")
    past.page.get_by_role("link", name="Delete").click()
    past.sees("Delete this game?")
    past.audit()
    assert len(room.table.call("/api/history?code=TEST")["games"]) == 1
    past.tap("Delete")
    past.sees("No games yet")
    past.tap("Bring it back")
    expect(past.page.get_by_role("link", name="Delete")).to_be_visible()


def test_an_ending_that_was_left_offers_a_new_game_and_all_the_regulars(room):
    names = [f"Guest {letter}" for letter in "ABCDEFGHIJ"]
    room.table.act("configure", settings={"rules": "odyssey", "target": 3})
    room.table.seat(*names)
    room.start()
    room.table.play_round()
    room.table.stop()
    room.table.start()
    phone = room.phone()
    expect(phone.button("New game")).to_be_visible()
    expect(phone.page.locator(".regulars button")).to_have_count(10)
    phone.audit()
    phone.tap("Guest J")
    phone.on("lobby")
    assert [player["name"] for player in room.table.view()["players"]] == ["Guest J"]
