"""The date by the phones. A Pi's clock stops when it is switched off, so offline it falls behind."""

import time
from dataclasses import dataclass

#: A smaller difference is a phone's own slack, or a request that waited on it.
_DISAGREEMENT_SECONDS = 3600
_JUMP_SECONDS = 60
#: 2024 to 2200. A phone outside these years has lost the time itself.
_EARLIEST, _LATEST = 1_704_067_200, 7_258_118_400
_MOST_PHONES = 50


@dataclass(frozen=True)
class Moment:
    """A reading of this machine's clock. `setting` changes when the clock is set, or the machine sleeps."""

    wall: float
    setting: float

    @classmethod
    def at(cls, wall: float) -> "Moment":
        return cls(wall, wall - time.monotonic())


class PhoneClocks:
    def __init__(self) -> None:
        self._leads: dict[str, tuple[Moment, float]] = {}

    def report(self, phone: str, theirs: float, ours: Moment) -> None:
        if not _EARLIEST < theirs < _LATEST:
            return
        # A new dictionary, so that a copy of these clocks stays as it was.
        self._leads = {other: lead for other, lead in self._leads.items() if other != phone}
        self._leads[phone] = (ours, theirs - ours.wall)
        if len(self._leads) > _MOST_PHONES:
            del self._leads[next(iter(self._leads))]

    def date(self, moment: Moment) -> float | None:
        """When that was by the middle phone, or by this machine if they agree. `None` if none has said."""
        leads = sorted(
            lead for then, lead in self._leads.values() if abs(then.setting - moment.setting) < _JUMP_SECONDS
        )
        if not leads:
            return None
        lead = min(leads[(len(leads) - 1) // 2], leads[len(leads) // 2], key=abs)
        if abs(lead) > _DISAGREEMENT_SECONDS:
            return moment.wall + lead
        return moment.wall
