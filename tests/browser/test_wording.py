"""What the pages say is true for this table, and reads the right way round."""

import json

import pytest
from playwright.sync_api import expect

from companion.languages import words
from companion.languages.catalogue import languages
from tests.browser.browsers import scanned
from tests.browser.phone import Phone
from tests.running import Running

SIX = ("Ana", "Ben", "Mia", "Theo", "Lucy", "Omar")
#: Where on the screen each of some words in an element begins.
LEFT_EDGES = """(element, wanted) => wanted.map(word => {
    const text = [...element.childNodes].find(node => node.data?.includes(word));
    const range = new Range();
    range.setStart(text, text.data.indexOf(word));
    range.setEnd(text, text.data.indexOf(word) + word.length);
    return range.getBoundingClientRect().left;
})"""


def serve_status(screen, **status):
    """Gives the screen the table's real view, but with a status that takes a microphone to bring about."""
    view = screen.api.view()
    view["status"] |= status
    serve(screen, view)


def serve(screen, view):
    stream = f"data:{json.dumps(view)}\n\n"
    screen.page.route("**/api/events", lambda route: route.fulfill(body=stream))
    screen.page.reload()


def test_the_rules_page_follows_the_box_and_the_house_rules(tmp_path):
    with Running(tmp_path) as table:
        ana, *_ = table.seat(*SIX[:3])

        def page(**settings):
            ana.act("configure", settings=settings)
            for language in languages():
                assert table.request(f"/rules/TEST?lang={language}")[0] == 200
            return table.request("/rules/TEST")[1].decode().partition("Other boxes")[0].partition("<main")[2]

        house = page(target=8, bonus_cap=2, lone_finder=True)
        for sentence in ("someone reaches 8.", "at most 2 points", "get 4 in place of 3", "up to 7 cards"):
            assert sentence in house
        assert "30" not in house
        party = page(rules="party", turns=2)
        for sentence in ("holds 5 cards", "passes their hand to the left", "has told 2 times"):
            assert sentence in party
        assert "reaches" not in party and "3 points" not in party
        team = page(rules="team", rounds=4)
        assert "share one score" in team and "after 4 rounds" in team and "trap" not in team


def test_party_is_coached_as_party_and_told_every_round_to_pass_the_hands(room):
    ana, tv = room.seat("Ana"), room.tv()
    room.table.seat(*SIX[1:])
    ana.api.act("configure", settings={"rules": "party"})
    ana.tap("We're new", "Got it")
    room.start()
    expect(ana.page.locator(".coach")).to_contain_text("Any clue will do")
    for round in range(5):
        for at, phone in enumerate(room.table.phones):
            phone.act("ballot", cards=[], votes=[1], trap=2 if at == round else None)
        ana.sees_round(round + 2)
        for screen in (ana, tv):
            screen.sees("pass your hand to the left")
    for screen in (ana, tv):
        screen.sees("Last round!")


def test_team_shows_its_pairs_in_the_lobby_and_coaches_a_voter_to_vote(room):
    ana = room.table.join("Ana")
    ben, tv = room.seat("Ben"), room.tv()
    room.table.seat(*SIX[2:])
    ana.act("configure", settings={"rules": "team"})
    for screen in (ben, tv):
        screen.sees("with Lucy")
    ben.tap("We're new", "Got it")
    room.start()
    ana.act("clue", text="Winter")
    ben.tap("Lucy did, so I vote")
    expect(ben.page.locator(".coach")).to_contain_text("You vote for your team")


def test_a_pair_on_dials_is_asked_in_the_plural(room):
    room.table.act("configure", settings={"rules": "team", "language": "de"})
    for name in SIX:
        room.table.act("add_player", name=name)
    room.table.act("start", storyteller="s1")
    room.table.act("lay_out")
    keeper = room.open("/join/TEST#keep", Phone, locale="de")
    keeper.sees("Ben und Lucy stimmten für")
    keeper.tap("Lieber Nummern eingeben", "Alle sind eingestellt")
    keeper.sees("Ben und Lucy, für welche Karte habt ihr gestimmt?")


def test_right_to_left_names_keep_their_order(room):
    first, second = "שרה", "محمد"
    room.table.seat("Ana", first, second, "\u202eBob", "Mia")
    tv = room.tv()
    room.start()
    room.table.play_round(finders=3)
    tv.on("reveal")
    for line in (".outcome", ".caption"):
        expect(tv.page.locator(line)).to_contain_text("found it")
        tv.page.locator(line).evaluate("line => line.style.whiteSpace = 'nowrap'")
        edges = tv.page.locator(line).evaluate(LEFT_EDGES, [first, second, "Bob", "found"])
        assert edges == sorted(edges)


def test_a_stored_name_cannot_turn_a_line_round():
    t = words.page_words("en")
    line = t("ending.wins", count=3, names=t.list(["שרה", "محمد", "\u202eBob"]))
    assert line == "\u2068שרה\u2069, \u2068محمد\u2069 and Bob win!"


def test_a_phone_drops_the_overrides_in_a_name_that_was_stored_with_them(room):
    ana = room.seat("Ana")
    room.table.seat("Ben")
    view = ana.api.view()
    view["players"][1]["name"] = "\u202eBob"
    serve(ana, view)
    ana.sees("Bob")
    assert ana.page.locator(".seating bdi").all_text_contents() == ["Ana", "Bob"]


def test_the_storyteller_picks_another_reading_of_the_clue_with_one_tap(room):
    ana, ben = room.seat("Ana"), room.seat("Ben")
    room.table.seat("Mia")
    room.start()
    ana.api.act("clue", text="Night")
    for phone in (ana, ben):
        serve_status(phone, clue_readings=["Knight", "Nought"])
        phone.sees_clue("Night")
    expect(ben.button("Knight")).to_have_count(0)
    expect(ana.button("Nought")).to_be_in_viewport()
    ana.audit()
    ana.tap("Knight")
    room.table.until(lambda view: view["clue"] == "Knight")


def test_the_sound_check_says_what_is_wrong_with_the_microphone(room):
    ana = room.seat("Ana")
    for trouble, sentence in (("quiet", "very quiet"), ("clipping", "so loud that it distorts")):
        serve_status(ana, listening="idle", microphone_trouble=trouble)
        ana.tap("Sound check")
        ana.sees(sentence)
        ana.tap("Close")


@pytest.mark.parametrize("lack", ["styles", "syntax"])
def test_a_browser_that_is_too_old_says_so_and_what_to_do(room, lack):
    tv = room.tv()
    tv.on("lobby")
    expect(tv.page.get_by_text("too old")).to_be_hidden()
    if lack == "styles":
        tv.page.add_init_script("CSS.supports = () => false")
    else:
        tv.page.route(
            "**/pieces.js", lambda route: route.fulfill(body="a ?!. b", content_type="text/javascript")
        )
    tv.page.reload()
    for sentence in ("This browser is too old", "Chromium 87", "tablet or laptop"):
        expect(tv.page.get_by_text(sentence)).to_be_visible()
    assert scanned(tv.page.screenshot()) == [f"{room.table.url}/join/TEST"]
    assert len(tv.faults) == (lack == "syntax")
    tv.faults.clear()
