"""A player's phone and the table screen, worked as a person would: by reading and tapping, in English.

with chromium() as browser:
    ana = Phone(browser, f"{origin(port)}/join/TEST").join("Ana")
    ana.start(); ana.tell("A long way home"); ana.sees_clue("long way"); ana.vote(cards=[2])
"""

import re

from playwright.sync_api import expect

from tests.browser.browsers import TV, Screen

KEPT = "name => JSON.parse(localStorage[location.pathname.split('/')[2].toUpperCase() + '.' + name])"


class Phone(Screen):
    def join(self, name):
        self.field("Your name").fill(name)
        self.tap("Join the game")
        expect(self.page.locator(".bar .who")).to_have_text(name)
        return self

    def join_as(self, seated):
        """Takes over a seat that was joined through the API."""
        store = "([seat, token]) => localStorage['TEST.tokens'] = JSON.stringify({[seat]: token})"
        self.page.evaluate(store, [seated.seat, seated.token])
        self.page.reload()

    def on(self, screen):
        """Waits for a screen, as `phone/main.js` names them: lobby, who, clue, ballot, locked, open…"""
        expect(self.page.locator("main")).to_have_attribute("data-screen", screen)

    def start(self):
        self.tap("Start the game")

    def take_the_turn(self):
        self.tap("It's me")
        self.on("clue")

    def tell(self, clue):
        self.field("Type the clue").fill(clue)
        self.tap("Send")

    def sees_clue(self, text):
        """`text` is part of the clue, or a pattern."""
        expect(self.page.locator(".banner .clue")).to_contain_text(text, ignore_case=True)

    def cards_down(self):
        self.tap("Cards are down, vote")

    def slot(self, number):
        return self.page.locator(f"[data-slot='{number}']")

    def pick(self, *slots):
        for number in slots:
            self.slot(number).click()

    def lock(self):
        self.page.locator("button.lock").click()

    def vote(self, cards=(), votes=(), trap=None):
        self.on("ballot")
        self.pick(*cards, *votes, *([trap] if trap else []))
        self.lock()

    def sees_round(self, number):
        expect(self.page.locator(".bar .chip")).to_contain_text(re.compile(rf"Round {number}\b"))

    def has_score(self, score):
        expect(self.page.locator(".bar .score")).to_have_text(str(score))

    def announced(self):
        """What a screen reader says unasked."""
        return " ".join(self.page.locator("[aria-live], [role=status], [role=alert]").all_text_contents())

    def menu(self, *names):
        self.tap("Menu", *names)

    def token(self):
        """The token of the seat in use, for a test that goes on through the API."""
        return self.page.evaluate(KEPT, "tokens")[self.page.evaluate(KEPT, "seat")]

    def has_sent_everything(self):
        self.page.wait_for_function(f"() => JSON.stringify(({KEPT})('unsent')) === '[]'")


class TableScreen(Screen):
    def __init__(self, browser, url, viewport=TV, **options):
        super().__init__(browser, url, viewport, **options)

    def on(self, scene):
        """Waits for a scene, as `table/stage.js` names them: lobby, clue, cards, ballot, reveal, finished…"""
        expect(self.page.locator("main")).to_have_attribute("data-scene", scene)

    def skip_to_the_chart(self):
        """A screen that saw the game end shows the finale first."""
        skip, chart = self.page.locator(".finale button"), self.page.locator(".story .chart")
        expect(skip.or_(chart)).to_be_visible()
        if not chart.is_visible():
            skip.click()
        expect(chart).to_be_visible()
