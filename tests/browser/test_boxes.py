"""Full tables, long names, markup, and the smallest screens."""

from playwright.sync_api import expect

from tests.browser.browsers import TV

MARKUP = "<img src=x onerror=alert(1)>"
NAMES = [
    MARKUP,
    "</script><b>{name}",
    "Wolfeschlegelsteinhausenbergerdorff",
    "María de los Ángeles Fernández-Castañeda y Villalobos",
    "عبد الرحمن بن محمد",
    "美咲ちゃん 👨‍👩‍👧‍👦",
    "W" * 60,
    "Αλέξανδρος Παπαδόπουλος",
    "Great-aunt Henrietta from Aberystwyth",
    "श्रीनिवास रामानुजन",
    "'; DROP TABLE games; --",
]
CLUE = f"{MARKUP} " + "and then the rain came down on all the sleeping houses " * 8


def test_twelve_long_names_and_markup_fit_every_screen_as_text(room):
    first = room.table.join(NAMES[0])
    first.act("configure", settings={"rules": "odyssey"})
    others = room.table.seat(*NAMES[1:])
    zoe = room.seat("Zoë", viewport={"width": 320, "height": 568})
    screens = [room.tv(viewport=size) for size in (TV, {"width": 1280, "height": 720})]

    def audit(scene):
        zoe.audit()
        for tv in screens:
            tv.on(scene)
            assert tv.layout_faults() == []
            expect(tv.page.locator("img:not(.qr), #app script")).to_have_count(0)
        screens[0].audit()

    screens[0].sees(MARKUP)
    audit("lobby")
    room.start()
    first.act("clue", text=CLUE)
    zoe.sees_clue(MARKUP)
    audit("cards")
    first.act("ballot", cards=[1], votes=[])
    zoe.vote([12], [1, 5])
    audit("ballot")
    for card, phone in enumerate(others, 2):
        phone.act("ballot", cards=[card], votes=[12 if card % 2 else 1])
    zoe.has_score(3 + 3)
    audit("reveal")
    first.act("end")
    for tv in screens:
        tv.skip_to_the_chart()
    zoe.sees("Every clue")
    audit("finished")
    assert len({player["colour"] for player in room.table.view()["players"]}) == 12


def test_text_at_twice_the_size_on_the_narrowest_phone(room):
    ana, *_ = room.table.seat("Ana", "Mia", "Theo")
    ben = room.phone(viewport={"width": 320, "height": 568})
    ben.context.new_cdp_session(ben.page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    ben.on("join")
    assert ben.page.evaluate("getComputedStyle(document.body).fontSize") == "32px"
    ben.audit()
    ben.join("Ben").audit()
    room.table.adopt("Ben", ben.token())
    room.start()
    ana.act("clue", text="A long way home")
    ben.on("ballot")
    ben.audit()
    room.table.play_round()
    ben.sees_round(2)
    ben.audit()
    ana.act("end")
    ben.sees("Every clue")
    ben.audit()


def test_party_has_a_vote_and_a_trap_and_no_claim(room):
    ana, tv = room.seat("Ana"), room.tv()
    others = room.table.seat("Ben", "Mia", "Theo", "Lucy", "Omar")
    room.start(rules="party")
    ana.tell("Winter")
    ana.sees("Which card fits best?")
    ana.pick(3)
    ana.sees("Which card is the trap?")
    ana.pick(5)
    ana.audit()
    ana.lock()
    for phone, vote in zip(others, (3, 3, 5, 5, 1), strict=True):
        phone.act("ballot", cards=[], votes=[vote])
    ana.has_score(3)
    tv.sees("The trap was card 5")
    tv.audit()
    assert room.scores == [3, 3, 3, 0, 0, 0]


def test_in_team_one_partner_gives_the_card_and_the_other_votes(room):
    ana = room.table.join("Ana")
    ben = room.seat("Ben")
    mia, theo = room.table.seat("Mia", "Theo")
    lucy = room.seat("Lucy")
    omar = room.table.join("Omar")
    room.start(rules="team")
    ana.act("clue", text="Winter")
    ben.sees("Who gave your team's card?")
    ben.audit()
    ben.tap("I did")
    ben.vote(cards=[3])
    ben.tap("Swap roles with Lucy")
    ben.sees("Both your ballots are thrown away")
    ben.tap("Cancel")
    lucy.sees("Which card is Ana's?")
    lucy.vote(votes=[1])
    for phone, card in ((ana, 1), (theo, 2), (mia, 4)):
        phone.act("ballot", cards=[card], votes=[])
    omar.act("ballot", cards=[], votes=[3])
    ben.has_score(4)
    assert room.scores == [3, 4, 0, 3, 4, 0]
