"""A wake phrase or a lead-in that has been heard, and not yet followed up."""

from dataclasses import dataclass
from typing import Literal

from voices.hearing.audio.tape import seconds
from voices.hearing.turns.utterance import Utterance

Kind = Literal["wake", "lead_in"]
_PATIENCE = {"wake": seconds(6), "lead_in": seconds(10)}
# In decibels: what is this much quieter than the cue was, is not said by whoever gave it.
_SOMEONE_ELSE = {"wake": 14.0, "lead_in": 10.0}


@dataclass(frozen=True)
class Call:
    kind: Kind
    since: int
    #: How loud it was.
    level: float

    def has_lapsed(self, now: int) -> bool:
        return now - self.since > _PATIENCE[self.kind]

    def is_from_another(self, utterance: Utterance) -> bool:
        return utterance.level < self.level - _SOMEONE_ELSE[self.kind]
