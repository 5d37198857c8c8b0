"""A shared phone shows a ballot only after its owner has said who they are."""

import random
from contextlib import suppress

from playwright.sync_api import expect

from tests.running import Refused

#: From the start, notes every ballot that is in the page other than straight after its owner's "I'm …".
WATCH = """() => {
    window.leaks = []; window.shown = 0;
    let holder = null;
    addEventListener("click", ({target}) => {
        const text = target.closest("button")?.textContent ?? "";
        if (text.startsWith("I'm ")) holder = text.slice(4);
    }, true);
    new MutationObserver(() => {
        const screen = document.querySelector("main")?.dataset.screen;
        if (["pass", "cover", "join", "locked"].includes(screen)) holder = null;
        if (!document.querySelector(".ballot, button.lock, .notice.urgent") || screen === "open") return;
        const owner = document.querySelector(".bar .who").textContent;
        shown++;
        if (owner !== holder) leaks.push(`${owner}'s ballot, in the hands of ${holder}`);
    }).observe(document.body, {subtree: true, childList: true, attributes: true});
}"""
#: Taps one of the buttons that a ballot or a hand-over offers, and gives its text.
WANDER = """async luck => {
    const main = () => document.querySelector("main[data-screen]");
    while (!main()) await new Promise(resolve => setTimeout(resolve, 5));
    const wanted = /^(I'm|Pass it|Not yet|Change my|Keep it|Card |My |Mine)/;
    const buttons = [...main().querySelectorAll("button:enabled")].filter(b => wanted.test(b.textContent));
    const lock = buttons.filter(button => button.matches(".lock"));
    const choices = [...buttons, ...lock, ...lock];
    const button = choices[Math.floor(luck * choices.length)];
    button?.click();
    await new Promise(resolve => setTimeout(resolve, 5));
    return button?.textContent;
}"""


def ben_and_mia(room):
    ana, theo = room.table.seat("Ana", "Theo")
    phone = room.seat("Ben")
    phone.menu("Share this phone")
    phone.join("Mia")
    room.table.adopt("Mia", phone.token())
    return phone, ana, theo


def no_ballot(phone):
    expect(phone.page.locator(".slot, button.lock")).to_have_count(0)


def test_not_yet_never_goes_back_to_an_open_ballot(room):
    phone, ana, theo = ben_and_mia(room)
    phone.page.evaluate(WATCH)
    room.start()
    ana.act("ballot", cards=[1], votes=[])

    def hands_over_and_thinks_again(other, owner):
        phone.on("ballot")
        phone.tap(f"Pass it to {other}", "Not yet")
        phone.on("cover")
        no_ballot(phone)
        phone.tap(f"I'm {owner}")

    phone.tap("I'm Mia")
    phone.pick(3)
    hands_over_and_thinks_again("Ben", "Mia")
    phone.pick(1)
    phone.lock()
    phone.on("pass")
    phone.audit()
    phone.tap("I'm Ben")
    phone.on("ballot")
    expect(phone.page.locator("[data-slot][aria-pressed=true], .slot.is-votes")).to_have_count(0)
    phone.vote([2], [1])
    phone.tap("Change my ballot", "I'm Ben")
    hands_over_and_thinks_again("Mia", "Ben")
    phone.tap("Keep it as it was")
    theo.act("ballot", cards=[3], votes=[2])
    phone.tap("I'm Ben")
    hands_over_and_thinks_again("Mia", "Ben")
    phone.lock()
    phone.tap("I'm Mia")
    phone.lock()
    ana.act("confirm", cards=[1])
    theo.act("confirm", cards=[4])
    phone.sees_round(2)
    assert room.scores == [3, 0, 4, 3]
    theo.act("clue", text="Rain")
    phone.tap("I'm Mia")
    phone.on("ballot")
    assert phone.page.evaluate("leaks") == []


def test_a_random_walk_finds_no_ballot_in_the_wrong_hands(room):
    phone, ana, theo = ben_and_mia(room)
    phone.expects_failed_requests = True
    phone.page.evaluate(WATCH)
    room.start(teller=2)
    luck, tapped, phases = random.Random(20), set(), set()
    for tap in range(200):
        if tap % 10 == 0:
            phases.add(phase := room.table.view()["phase"])
            # These two always clash, so the walk goes through checks too.
            for other in (ana, theo):
                with suppress(Refused):
                    other.act("replay") if phase == "open" else other.act("ballot", cards=[1], votes=[2])
        tapped.add(phone.page.evaluate(WANDER, luck.random()))
    assert phone.page.evaluate("leaks") == []
    assert phone.page.evaluate("shown") > 20 and {"Not yet", "I'm Ben", "I'm Mia"} <= tapped
    assert "check" in phases


def test_a_sharer_who_moves_or_leaves_goes_quietly_and_uncovers_nothing(room):
    phone, ana, _ = ben_and_mia(room)
    phone.expects_failed_requests = True
    phone.menu("Share this phone")
    phone.join("Zoe")
    room.start()
    ana.act("lay_out")
    phone.tap("I'm Zoe")
    phone.pick(2)
    asking = {"code": "TEST", "seat": "s4", "key": "another phone"}
    room.table.call("/api/reclaim", asking)
    ana.act("allow", seat="s4")
    expect(phone.button("Pass it to Mia")).to_have_count(0)
    ana.act("leave", seat="s5")
    phone.sees("Pass it to Ben")
    no_ballot(phone)
    phone.tap("I'm Ben")
    phone.pick(3)
    expect(phone.page.locator("main > .chips, .problem")).to_have_count(0)
    phone.menu("Share this phone", "Cancel")
    phone.on("cover")


def test_two_play_duo_on_one_phone(room):
    phone = room.seat("Ben")
    phone.menu("Share this phone")
    phone.join("Mia")
    room.table.adopt("Mia", phone.token())
    phone.page.evaluate(WATCH)
    room.start(rules="duo")
    phone.api.act("clue", text="A long way home")
    for name, mine, guess in (("Mia", 3, 1), ("Ben", 1, 3)):
        no_ballot(phone)
        phone.tap(f"I'm {name}")
        phone.vote([mine], [guess])
    room.table.until(lambda view: view["last_round"])
    assert room.scores == [1, 1] and phone.page.evaluate("leaks") == []
