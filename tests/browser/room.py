"""The real program, with screens round it. Leaving it checks that none of them had a fault."""

from tests.browser.browsers import Screen, origin
from tests.browser.phone import Phone, TableScreen


class Room:
    """Players whose screens do not matter to a test sit down through `table`, by the API."""

    def __init__(self, browser, table):
        self.browser, self.table, self.screens = browser, table, []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        faults = [fault for screen in self.screens for fault in screen.faults]
        for screen in self.screens:
            screen.close()
        assert faults == []

    def open(self, path, kind=Screen, **options):
        self.screens.append(kind(self.browser, origin(self.table.port) + path, **options))
        return self.screens[-1]

    def phone(self, **options):
        return self.open(f"/join/{self.table.code}", Phone, **options)

    def tv(self, **options):
        return self.open(f"/table/{self.table.code}", TableScreen, **options)

    def seat(self, name, **options):
        """A phone that has joined. Its `api` acts for the same seat."""
        phone = self.phone(**options).join(name)
        phone.api = self.table.adopt(name, phone.token())
        return phone

    def start(self, teller=0, **settings):
        first = self.table.phones[teller]
        if settings:
            first.act("configure", settings=settings)
        first.act("start", storyteller=first.seat)

    def ben_votes_last_of_three(self, mias_cards: list[int], mias_vote: int) -> Phone:
        """Ana has told with card 1 and Mia has voted, both through the API. Gives Ben's phone."""
        ana, mia = self.table.seat("Ana", "Mia")
        ben = self.seat("Ben")
        self.start()
        ana.act("ballot", cards=[1], votes=[])
        mia.act("ballot", cards=mias_cards, votes=[mias_vote])
        return ben

    @property
    def scores(self):
        return [player["score"] for player in self.table.view()["players"]]
