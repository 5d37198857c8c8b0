from playwright.sync_api import expect

from tests.browser.browsers import scanned
from tests.browser.phone import Phone


def test_a_guest_types_the_code_picks_a_rabbit_and_shows_the_next_guest_in(room):
    ana = room.open("/", Phone)
    ana.audit()
    ana.field("Table code").fill("test")
    ana.tap("Join the game")
    ana.on("join")
    ana.audit()
    assert ana.page.evaluate("isSecureContext") is False
    ana.field("Purple rabbit with a crown").check()
    ana.page.get_by_text("Is the name hard to say?").click()
    ana.field("Spell it the way it sounds").fill("shiv-awn")
    ana.join("Siobhán 🐇").on("lobby")
    ana.audit()
    [player] = room.table.view()["players"]
    assert (player["name"], player["colour"], player["say"]) == ("Siobhán 🐇", "purple", "shiv-awn")

    ana.tap("Invite")
    ana.audit()
    assert scanned(ana.page.locator("img.qr").screenshot()) == [f"{room.table.url}/join/TEST"]


def test_a_wrong_code_gets_a_sentence_and_another_try(room):
    door = room.open("/")
    door.expects_failed_requests = True
    door.field("Table code").fill("nope")
    door.tap("Join the game")
    door.sees("That is not this table's code.")


def test_the_first_load_is_small_and_under_a_strict_policy(room):
    phone = room.phone()
    phone.on("join")
    phone.page.wait_for_load_state()
    sizes = phone.page.evaluate("performance.getEntries().map(entry => entry.transferSize ?? 0)")
    assert 20_000 < sum(sizes) <= 70_000
    policy = phone.page.reload().headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy and "*" not in policy


def test_a_regular_joins_with_one_tap(room):
    ana, *_ = room.table.seat("Ana", "Ben", "Mia")
    room.start()
    room.table.play_round()
    ana.act("new_game")
    phone = room.phone()
    phone.tap("Ben")
    phone.on("lobby")
    assert [(p["name"], p["colour"]) for p in room.table.view()["players"]] == [("Ben", "blue")]


def test_a_name_in_use_leads_to_moving_the_seat_once_a_friend_agrees(room):
    ana, ben = room.seat("Ana"), room.seat("Ben")
    spare = room.phone()
    spare.expects_failed_requests = ana.expects_failed_requests = True
    spare.field("Your name").fill("ana ")
    spare.tap("Join the game", "Yes, move my seat here")
    ben.sees("Another phone wants Ana's seat")
    ben.audit()
    ben.tap("Yes, allow it")
    spare.on("lobby")
    ana.on("join")
    assert len(room.table.view()["players"]) == 2


def test_the_ninth_player_is_offered_odyssey(room):
    room.table.seat(*"ABCDEFGH")
    ivy = room.phone()
    ivy.expects_failed_requests = True
    ivy.field("Your name").fill("Ivy")
    ivy.tap("Join the game", "Switch to Odyssey")
    ivy.on("lobby")
    assert room.table.view()["rules"]["edition"] == "odyssey"


def test_the_lobby_arranges_the_seats_and_remembers_its_settings(room):
    ana = room.seat("Ana")
    room.table.seat("Ben", "Mia")
    ana.tap("Move Mia up")
    room.table.until(lambda view: [p["name"] for p in view["players"]] == ["Ana", "Mia", "Ben"])
    ana.page.get_by_role("button", name="Settings").click()
    ana.page.get_by_text("House rules").click()
    ana.audit()
    ana.field("Classic").click()
    ana.field("Target score").fill("20")
    ana.field("Target score").blur()
    ana.field("How talkative").select_option("brief")
    ana.field("Volume").fill("40")
    ana.field("Gentle reminders").click()
    ana.field("ask for each card's number").click()
    ana.field("Spoken language").select_option("de")
    room.table.until(lambda view: view["settings"]["language"] == "de")
    ana.tap("Sound check")
    ana.sees("No microphone is in use")
    ana.audit()

    ana.expects_failed_requests = True
    room.table.stop()
    room.table.start("--new")
    chosen = {"rules": "classic", "target": 20, "talk": "brief", "volume": 40, "reminders": False}
    chosen["by_number"] = True
    assert room.table.view()["settings"].items() >= chosen.items()


def test_each_phone_reads_in_its_own_language(room):
    room.table.seat("Ana", "Ben")
    for locale, join in (("fr-FR", "Rejoindre"), ("de-AT", "Mitspielen"), ("es-MX", "Unir")):
        phone = room.phone(locale=locale)
        expect(phone.page.locator("html")).to_have_attribute("lang", locale[:2])
        expect(phone.page.locator("button.primary")).to_contain_text(join, ignore_case=True)
    phone.page.locator("main > label select").select_option("en")
    phone.join("Mia").sees("Around the table")
