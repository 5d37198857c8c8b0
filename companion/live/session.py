"""The running session: every action, sound and tick passes through here, one at a time."""

import logging
import queue
import sqlite3
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import msgspec

from companion.appliance.wifi.keeper import Wifi
from companion.game.actions import Action
from companion.game.events import Event
from companion.game.refusal import Refusal
from companion.game.state import Game
from companion.game.views import public_view
from companion.host.reading.sheet import Sheet
from companion.host.respond import respond
from companion.host.signals import Act, Declined, Effect, Happened, News, Stimulus, Tick
from companion.host.state.dialogue import Dialogue, Draft, Scene
from companion.languages import phrases
from companion.languages.words import Phrase
from companion.live.memory import Memory
from companion.live.reclaims import Reclaims
from companion.live.snapshot import Snapshot
from companion.live.sound_control import SoundControl
from companion.live.status import status
from companion.live.storage_news import damage_report
from companion.table import deletions
from companion.table.game_rows import as_text
from companion.table.table import Table, Unsaved
from voices.heard import Heard
from voices.messages import Ended, Report
from voices.setup import SoundSetup
from web_remote.protocol import Invitation

_TICK_SECONDS = 0.25
_RETRY_SECONDS = 30
#: Each run of the program counts from the next multiple, so `version` rises across restarts.
_VERSIONS_A_RUN = 10_000_000
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Surroundings:
    """Where the companion finds itself."""

    sound: SoundSetup
    #: The wake phrase, where it is not the language's own.
    wake: str | None = None
    #: Switches the machine off, where it is an appliance. Must not block.
    shut_down: Callable[[], None] | None = None
    #: Told of everything that the sound system reports. Must not block.
    observe: Callable[[Report], None] = lambda report: None
    #: Moves it between networks, where it is an appliance.
    wifi: Wifi | None = None


class Session:
    """Change anything only inside `locked`. `snapshot` may be read at any time."""

    snapshot: Snapshot

    def __init__(self, table: Table, surroundings: Surroundings) -> None:
        self.table, self.reclaims = table, Reclaims()
        self._reports: queue.SimpleQueue[Report] = queue.SimpleQueue()
        self.sound_control = SoundControl(surroundings.sound, table.game.settings, self._hand_over)
        self.dialogue = _resumed(table)
        self.view = public_view(table.game)
        self.wifi = surroundings.wifi
        #: What to say about the Wi-Fi before the address.
        self.wifi_advice: tuple[Phrase, ...] = ()
        self._surroundings = surroundings
        self._invitation = Invitation(table.code, "")
        self._lock = threading.RLock()
        self._stimuli: deque[Stimulus] = deque()
        self._subscribers: list[Callable[[], None]] = []
        self._version = table.runs * _VERSIONS_A_RUN
        self._stopping = threading.Event()
        self._suspect = threading.Event()
        self._housekeeping_due = 0.0
        self._damage_told: Path | None = None
        self.memory = Memory(table)
        self._greeted_aloud = False
        self._acted = True
        self._keep_house()
        self._publish()

    @property
    def wake(self) -> str:
        return self._surroundings.wake or phrases.default_wake(self.view.settings.language)

    def subscribe(self, changed: Callable[[], None]) -> None:
        """`changed` is called for each new snapshot, and must not block."""
        self._subscribers.append(changed)

    def start(self) -> None:
        with self.locked():
            self.tell(News("opened"))
        self.sound_control.sound.start()
        threading.Thread(target=self._run, name="session", daemon=True).start()

    def stop(self) -> None:
        """An action that is under way is finished first."""
        with self._lock:
            self._stopping.set()
        self.sound_control.sound.stop()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the game's lock. At the end the host responds, and the screens get one new view."""
        with self._lock:
            try:
                yield
            finally:
                if not self._stopping.is_set():
                    self._converse()
                    self._keep_dialogue()
                    self._publish()

    def apply(
        self,
        action: Action,
        *,
        token: str | None = None,
        seq: int | None = None,
        grant: str | None = None,
        also: Callable[[sqlite3.Connection, Game], None] | None = None,
    ) -> tuple[Event, ...]:
        """As `Table.apply`."""
        self._converse()
        before = self.view
        events = self.table.apply(action, token=token, seq=seq, grant=grant, also=also)
        self._follow_table()
        self._stimuli.append(Happened(events, before))
        return events

    def revise(self, change: Callable[[], tuple[Event, ...] | None]) -> None:
        """Change the table by other means than an action, such as a deletion. `change` returns any events."""
        self._converse()
        before, events = self.view, None
        try:
            events = change()
        finally:
            # A change in several steps may have been cut short.
            self._follow_table()
        if events:
            self._stimuli.append(Happened(events, before))

    def suspect_damage(self) -> None:
        """From any thread. The file is checked at the next tick, and salvaged if need be."""
        self._suspect.set()

    def tell(self, stimulus: Stimulus) -> None:
        self._stimuli.append(stimulus)

    def invite(self, invitation: Invitation) -> None:
        with self.locked():
            moved = invitation.url != self._invitation.url
            self._invitation = invitation
            if moved and self._greeted_aloud:
                self.tell(News("address"))

    def take_report(self, report: Report) -> None:
        sound = self.sound_control
        with self.locked():
            news = sound.news_of(report)
            if news:
                self.tell(news)
            sound.note(report)
            # The greeting waits for the microphone, so that nobody answers it in vain.
            if sound.speaks and sound.settled and not self._greeted_aloud:
                self._greeted_aloud = True
                self.tell(News("opened"))
            if isinstance(report, Heard | Ended):
                self.tell(report)
            else:
                self.tell(Tick())

    def tick(self) -> None:
        with self.locked():
            self.sound_control.tick()
            self._keep_house()
            self.tell(Tick())

    def _follow_table(self) -> None:
        self.view, self._acted = public_view(self.table.game), True
        self.sound_control.adopt(self.view.settings)
        self.memory.follow(self.table)

    def _keep_house(self) -> None:
        """Tell of damage, mend it, and erase what is due. What the disk refuses is tried again later."""
        if self.table.salvaged and self.table.set_aside != self._damage_told:
            self._damage_told = self.table.set_aside
            self.tell(News("notice", words=(damage_report(self.table.salvaged),)))
        if time.monotonic() < self._housekeeping_due:
            return
        try:
            if self._suspect.is_set():
                self._suspect.clear()
                self.revise(self.table.mend)
            if deletions.due(self.table):
                self.revise(lambda: deletions.erase_due(self.table))
            self.table.catch_up()
        except Unsaved:
            self._housekeeping_due = time.monotonic() + _RETRY_SECONDS

    def _converse(self) -> None:
        while self._stimuli:
            try:
                self._respond(self._stimuli.popleft())
            except Exception as error:
                # The game is stored by now, and must go on even if the narrator has tripped.
                _log_fault(error)
                self.dialogue = Dialogue(speech=self.dialogue.speech, question_id=self.dialogue.question_id)

    def _keep_dialogue(self) -> None:
        sheet = self.dialogue.draft.sheet
        # If the disk is full, the next action says so.
        with suppress(Unsaved):
            self.table.keep_for_host("" if sheet == Sheet() else as_text(sheet), self.dialogue.coaching)

    def _respond(self, stimulus: Stimulus) -> None:
        self.dialogue, effects = respond(self.dialogue, self._scene(), stimulus)
        for effect in effects:
            self._carry_out(effect)
        actions = [effect.action for effect in effects if isinstance(effect, Act)]
        if actions:
            self._act_for_the_room(actions)

    def _act_for_the_room(self, actions: list[Action]) -> None:
        before, events = self.view, tuple[Event, ...]()
        for index, action in enumerate(actions):
            try:
                events += self.table.apply(action)
                self._follow_table()
            except Refusal as refusal:
                done = None
                if events:
                    done = Happened(events, before, own=True)
                self._respond(Declined(action, refusal, tuple(actions[index + 1 :]), done))
                return
        self._respond(Happened(events, before, own=True))

    def _carry_out(self, effect: Effect) -> None:
        match effect:
            case "cut":
                self.sound_control.sound.cut()
            case "forget":
                self.sound_control.sound.forget()
            case "shut_down":
                if self._surroundings.shut_down:
                    self._surroundings.shut_down()
            case Act():
                pass
            case _:
                self.sound_control.carry_out(effect)

    def _scene(self) -> Scene:
        address = urlsplit(self._invitation.url)
        return Scene(
            view=self.view,
            now=time.monotonic(),
            voiced=self.sound_control.speaks,
            hears=self.sound_control.hears and not self.view.settings.muted,
            wake=self.wake,
            address="" if address.hostname == "localhost" else address.netloc,
            code=self._invitation.code,
            appliance=self._surroundings.shut_down is not None,
            idle=self.table.idle,
            wifi_advice=self.wifi_advice,
            regulars=self.memory.regulars,
            past=self.memory.past,
            story=self.memory.story,
            reclaims=self.reclaims.pending(),
        )

    def _publish(self) -> None:
        now = status(
            self._scene(), self.dialogue, self.sound_control, self.reclaims, self._invitation, self.table
        )
        shown = (self.dialogue.caption, now, self.dialogue.glass)
        if not self._acted and shown == (self.snapshot.caption, self.snapshot.status, self.snapshot.glass):
            return
        self._version, self._acted = self._version + 1, False
        table = self.table
        self.snapshot = Snapshot(self._version, table.game, table.tokens, self.view, *shown, time.monotonic)
        for changed in self._subscribers:
            changed()

    def _hand_over(self, report: Report) -> None:
        """On the thread that relays audio, which must not wait for the lock or the disk."""
        self._surroundings.observe(report)
        self._reports.put(report)

    def _run(self) -> None:
        next_tick = time.monotonic() + _TICK_SECONDS
        while not self._stopping.is_set():
            try:
                self._wait_for_report(next_tick)
                if time.monotonic() >= next_tick:
                    next_tick = time.monotonic() + _TICK_SECONDS
                    self.tick()
            except Exception as error:
                _log_fault(error)

    def _wait_for_report(self, until: float) -> None:
        try:
            report = self._reports.get(timeout=max(0.0, until - time.monotonic()))
        except queue.Empty:
            return
        self.take_report(report)


def _resumed(table: Table) -> Dialogue:
    """A report in pieces, and the coaching, outlast a restart."""
    try:
        draft = Draft(sheet=msgspec.json.decode(table.meta.draft, type=Sheet), begun=True)
    except msgspec.DecodeError:
        draft = Draft()
    return Dialogue(draft=draft, coaching=bool(table.meta.coaching))


def _log_fault(error: Exception) -> None:
    """Without its message, which may hold a secret."""
    _log.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
