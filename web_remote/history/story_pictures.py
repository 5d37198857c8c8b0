"""Which picture stands beside each clue, player and award in a game's story."""

import base64
from collections.abc import Iterator
from dataclasses import dataclass

from web_remote.picture_protocol import Size, StoredPictures
from web_remote.protocol import Json

_MOST_BESIDE_AN_AWARD = 2


@dataclass(frozen=True)
class Picture:
    src: str
    slot: int
    round: Json


class StoryPictures:
    """With the table `code` the pictures are linked to. Without it they are embedded, for a file."""

    def __init__(self, story: Json, stored: StoredPictures | None, code: str | None = None) -> None:
        self._stored = stored
        self._code = code
        self._sets = stored.sets(story["game"]) if stored else {}
        # Where votes were reported by whose card was chosen, the slots in the results are only stand-ins.
        self._numbered = {
            round["round"]: round
            for round in story["rounds"]
            if round["numbered"] and round["round"] in self._sets
        }

    def told(self, round: Json) -> list[Picture]:
        """The storyteller's card, if it is known."""
        if round["round"] not in self._numbered:
            return []
        return self._pictures(round, _cards_of(round, round["storyteller"]), "large")

    def played(self, round: Json, seat: str) -> list[Picture]:
        if round["round"] not in self._numbered:
            return []
        return self._pictures(round, _cards_of(round, seat), "small")

    def unowned(self, round: Json) -> list[Picture]:
        """The cards of which nobody said whose they were: in Party, or with no slot numbers, all of them."""
        owned = set()
        if round["numbered"]:
            owned = {slot for result in round["results"] for slot in result["cards"]}
        slots = [slot for slot in range(1, round["slots"] + 1) if slot not in owned]
        return self._pictures(round, slots, "small")

    def earned(self, award: Json, size: Size = "small") -> list[Picture]:
        """For each winner, the card that did most to earn the award."""
        best = []
        for seat in award["seats"]:
            feats = [
                (merit, number, slot)
                for number, round in self._numbered.items()
                for merit, slot in _feats(award, seat, round)
            ]
            if feats:
                _, number, slot = max(feats)
                best.append((number, slot))
        return [
            picture
            for number, slot in list(dict.fromkeys(best))[:_MOST_BESIDE_AN_AWARD]
            for picture in self._pictures(self._numbered[number], [slot], size)
        ]

    def shown_with(self, moment: Json) -> list[Picture]:
        """The one card that a moment of the finale is about, if any."""
        kind = moment["kind"]
        if moment["round"] not in self._numbered:
            award = moment | {"kind": kind.removeprefix("top_").removeprefix("best_")}
            return self.earned(award, "large")[:1] if moment["round"] is None else []
        round = self._numbered[moment["round"]]
        if kind == "big_round":
            return self._pictures(round, _cards_of(round, moment["seats"][0])[:1], "large")
        return self.told(round) if kind in ("clue", "lone_clue", "lone_find") else []

    def _pictures(self, round: Json, slots: list[int], size: Size) -> list[Picture]:
        set_id = self._sets.get(round["round"])
        if set_id is None:
            return []
        sources = {slot: self._source(set_id, slot, size) for slot in slots}
        return [Picture(src, slot, round) for slot, src in sources.items() if src]

    def _source(self, set_id: str, slot: int, size: Size) -> str | None:
        if self._code is not None:
            suffix = "-small" if size == "small" else ""
            return f"/api/pictures/{set_id}/{slot}{suffix}.webp?code={self._code}"
        webp = self._stored and self._stored.picture(set_id, slot, size)
        if not webp:
            return None
        return f"data:image/webp;base64,{base64.b64encode(webp).decode()}"


def _feats(award: Json, seat: str, round: Json) -> Iterator[tuple[int, int]]:
    """Each card of this round that counted towards the seat's award: how much it says, and its slot."""
    kind = award["kind"]
    teller = round["storyteller"]
    result = next((result for result in round["results"] if result["seat"] == seat), None)
    if result is None:
        return
    reasons = {reason["kind"]: reason.get("seats", []) for reason in result["reasons"]}
    if kind == "bluffer":
        fooled = [other for other in round["results"] if other["seat"] in reasons.get("decoy", [])]
        for slot in result["cards"]:
            lured = sum(slot in other["votes"] for other in fooled)
            if lured:
                yield lured, slot
    elif kind == "crowd_pleaser" and "agreed" in reasons:
        yield len(reasons["agreed"]), result["votes"][0]
    elif (
        (kind == "storyteller" and seat == teller and round["outcome"] == "some")
        or (kind == "detective" and seat in round["finders"])
        or (kind == "mind_reader" and seat in round["finders"] and award["of"] == teller)
    ):
        # The fewer found a card, the finer the clue or the find.
        for slot in _cards_of(round, teller):
            yield -len(round["finders"]), slot


def _cards_of(round: Json, seat: str) -> list[int]:
    return [slot for result in round["results"] if result["seat"] == seat for slot in result["cards"]]
