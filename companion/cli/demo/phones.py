"""Simulated players for the demo. They use the HTTP API, as phones do."""

import json
import random
from contextlib import closing
from http.client import HTTPConnection
from typing import Any

import click

from companion.cli.demo.table import DemoTable
from web_remote.protocol import Json

#: Those that Piper says best come first. Its "Ana" and "Mia" are like "honor" and "mere".
NAMES = ("Lucy", "Ben", "Ivy", "Felix", "Sam", "Zoe", "Hugo", "Omar", "Theo", "Nora", "Ana", "Mia")
#: How often a simulated player sees through the clue.
INSIGHT = 0.4
#: Two who want to be found are easier to read.
MUTUAL_INSIGHT = 0.7


class Phone:
    def __init__(self, host: str, port: int, code: str, name: str) -> None:
        self.name = name
        self._address = (host, port)
        self._token = ""
        self._seq = 0
        seated = self._request("/api/join", {"code": code, "name": name})
        self._token = seated["token"]
        self.seat = str(seated["seat"])

    def view(self) -> Json:
        return self._request("/api/view")

    def act(self, action: str, **fields: Any) -> Json:
        self._seq += 1
        return self._request(
            "/api/act", {"action": action, "step": self.view()["step"], "seq": self._seq, **fields}
        )

    def _request(self, path: str, body: Json | None = None) -> Json:
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {self._token}"}
        with closing(HTTPConnection(*self._address, timeout=30)) as connection:
            if body:
                connection.request("POST", path, json.dumps(body), headers)
            else:
                connection.request("GET", path, headers=headers)
            answer: Json = json.load(connection.getresponse())
        if "error" in answer:
            raise click.ClickException(f"{self.name}'s phone was refused: {answer['message']}")
        return answer


def play(demo: DemoTable, names: tuple[str, ...], host: str, port: int) -> None:
    phones = []
    for name in names:
        phones.append(Phone(host, port, demo.session.table.code, name))
        demo.pause()
    view = phones[0].act("start", storyteller=phones[0].seat)
    while view["phase"] != "finished":
        demo.pause(5)
        teller = next(phone for phone in phones if phone.seat == view["storyteller"])
        unheard = demo.give_clue(teller.name)
        if unheard:
            teller.act("clue", text=unheard)
        demo.pause(2)
        phones[0].act("lay_out")
        demo.pause()
        for phone, ballot in ballots(phones, demo.luck):
            demo.pause(0.5)
            view = phone.act("ballot", **ballot)
    demo.close()


def ballots(phones: list[Phone], luck: random.Random) -> list[tuple[Phone, Json]]:
    """Shuffle the cards onto the slots, and let everyone guess. The storyteller's ballot comes first."""
    view = phones[0].view()
    slots = range(1, view["slots"] + 1)
    unclaimed = luck.sample(slots, len(slots))
    told, second = unclaimed[-1], unclaimed[-2]
    insight = MUTUAL_INSIGHT if view["rules"]["mutual"] else INSIGHT
    undecided: set[str] = set()
    partners = {player["seat"]: player["partner"] for player in view["players"]}
    cast = []
    for phone in sorted(phones, key=lambda phone: phone.seat != view["storyteller"]):
        duty = phone.view()["you"]["duty"]
        if duty["either"]:
            gives = partners[phone.seat] not in undecided
            undecided.add(phone.seat)
            duty |= {"cards": int(gives), "votes": int(not gives)}
        cards = [unclaimed.pop() for _ in range(duty["cards"])]
        others = [slot for slot in slots if slot not in cards]
        sought = second if view["rules"]["mutual"] and told in cards else told
        vote = sought if luck.random() < insight else luck.choice(others)
        trap = luck.choice(slots) if duty["trap"] else None
        votes = [vote] if duty["votes"] else []
        cast.append((phone, {"cards": cards, "votes": votes, "trap": trap}))
    return cast
