"""What a table chooses once and keeps from game to game."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

EditionName = Literal["standard", "classic", "odyssey", "party", "team", "duo"]
Language = Annotated[str, Meta(pattern=r"^[a-z]{2,3}\Z")]
DeviceName = Annotated[str, Meta(max_length=200)]


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    rules: EditionName = "standard"
    target: Annotated[int, Meta(ge=1, le=200)] = 30
    #: A fixed number of rounds, or of turns each, in place of the target; 0 for none.
    rounds: Annotated[int, Meta(ge=0, le=100)] = 0
    turns: Annotated[int, Meta(ge=0, le=10)] = 0
    deck: Annotated[int, Meta(ge=40, le=3000)] = 84
    #: The most that decoys earn in a round; 0 for the box's own rule.
    bonus_cap: Annotated[int, Meta(ge=0, le=11)] = 0
    #: With three players, 4 points in place of 3 when exactly one finds the card.
    lone_finder: bool = False

    language: Language = "en"
    talk: Literal["brief", "normal", "chatty"] = "normal"
    volume: Annotated[int, Meta(ge=0, le=100)] = 80
    reminders: bool = True
    #: How a spoken undo or ending is confirmed.
    confirm: Literal["voice", "tap"] = "voice"
    muted: bool = False
    #: Empty for the system's default.
    microphone: DeviceName = ""
    speaker: DeviceName = ""

    #: Whether dials are asked for slot numbers, rather than for whose card they chose.
    by_number: bool = False
    #: How fast the narrator speaks, in percent.
    speed: Annotated[int, Meta(ge=60, le=150)] = 100
    #: The seconds that the sand-glass gives the storyteller, and then the voters; 0 for none.
    timer: Annotated[int, Meta(ge=0, le=3600)] = 0
