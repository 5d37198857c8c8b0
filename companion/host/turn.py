"""One response in the making, with the small words that every part of the host uses."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace

from companion.game.actions import Action
from companion.game.refusal import sentence_key
from companion.game.state import DECK, Seat
from companion.game.views import OpenEntry, View
from companion.host.signals import Act, Effect, Prepare
from companion.host.state.dialogue import Ask, Dialogue, Draft, Line, Scene, Scope
from companion.languages import speakable
from companion.languages.words import Name, Phrase, Value, in_edition, render

_ROUNDS_TO_LEARN = 2


@dataclass
class Turn:
    dialogue: Dialogue
    scene: Scene
    effects: list[Effect] = field(default_factory=list)
    added: list[Line] = field(default_factory=list)
    #: Whether what is said now answers a command.
    replying: bool = False

    @property
    def view(self) -> View:
        return self.scene.view

    @property
    def language(self) -> str:
        return self.view.settings.language

    @property
    def draft(self) -> Draft:
        return self.dialogue.draft

    @property
    def ask(self) -> Ask | None:
        if self.dialogue.pending is None:
            return None
        return self.dialogue.pending.ask

    @property
    def in_play(self) -> bool:
        return self.view.phase not in ("lobby", "finished")

    @property
    def only_dials(self) -> bool:
        return all(player.dial for player in self.view.players)

    @property
    def correcting(self) -> bool:
        """Whether an undo has opened a scored round again."""
        return self.view.open is not None and self.view.open.correcting

    @property
    def entries(self) -> tuple[OpenEntry, ...]:
        """The numbers that have been given in public."""
        if self.view.open is None:
            return ()
        return self.view.open.entries

    @property
    def may_report(self) -> bool:
        beside_phones = self.view.open is not None and bool(self.view.open.by_owner)
        return self.view.can_tally or beside_phones or (self.correcting and not self.view.rules.trap)

    @property
    def by_report(self) -> bool:
        """Whether the table tells whose card each chose, rather than the numbers on the dials."""
        view = self.view
        if not view.can_tally or view.settings.by_number:
            return False
        if view.open and view.open.numbered:
            return not any(entry.votes or entry.cards for entry in self.entries)
        return True

    @property
    def length(self) -> str:
        """`short` once the table knows the routine, and `full` until then."""
        talk = self.view.settings.talk
        learnt = max(self.dialogue.rounds_heard, self.view.round - 1) >= _ROUNDS_TO_LEARN
        brief = talk == "brief" or (talk == "normal" and learnt)
        if brief and not self.dialogue.coaching:
            return "short"
        return "full"

    @property
    def acting(self) -> bool:
        """Whether an action has been asked for, so that the view is about to change."""
        return any(isinstance(effect, Act) for effect in self.effects)

    def entry(self, seat: Seat | None) -> OpenEntry | None:
        return next((entry for entry in self.entries if entry.seat == seat), None)

    def name(self, seat: Seat | None) -> Name:
        if seat == DECK:
            return Name(render(Phrase("narration.duo.deck"), self.language))
        player = self.view.player(seat)
        if player is None:
            return Name("")
        return Name(player.name, speakable.of_player(player, self.view.players, self.language))

    def written(self, name: str) -> Name:
        """A name that may be of someone who is not at the table."""
        seat = self.seat_named(name)
        if seat:
            return self.name(seat)
        return Name(name, speakable.spoken(name, self.language) or "")

    def seat_named(self, name: str | None) -> Seat | None:
        return next((p.seat for p in self.view.players + self.view.gone if p.name == name), None)

    def names(self, seats: Iterable[Seat]) -> tuple[Name, ...]:
        return tuple(map(self.name, seats))

    def phrase(self, key: str, /, **params: Value) -> Phrase:
        uses = self.dialogue.uses.get(key, 0)
        self.dialogue.uses = {**self.dialogue.uses, key: uses + 1}
        return Phrase(in_edition(key, self.view.rules.edition), params, uses)

    def say(self, key: str, scope: Scope = "game", /, **params: Value) -> None:
        self.add(Line((self.phrase(key, **params),), scope))

    def add(self, line: Line) -> None:
        line = replace(line, mark=self.mark(line.scope), reply=self.replying)
        queue = self.dialogue.queue
        place = next((index for index, waiting in enumerate(queue) if waiting.deferred), len(queue))
        self.dialogue.queue = (*queue[:place], line, *queue[place:])
        self.added.append(line)
        if self.scene.voiced:
            self.effects.append(Prepare(line))

    def add_words(self, words: Iterable[Phrase], scope: Scope) -> None:
        phrases = tuple(words)
        if phrases:
            self.add(Line(phrases, scope))

    def refuse(self, code: str, /, **details: Value) -> None:
        self.add(Line((Phrase(sentence_key(code, details), details),), "aside"))

    def act(self, *actions: Action) -> None:
        self.effects += map(Act, actions)

    def mark(self, scope: Scope) -> Hashable:
        """What a scope stands at. A line is stale once its mark differs."""
        view, dialogue = self.view, self.dialogue
        interruptions = (view.paused, view.cards_question, dialogue.draft.begun)
        marks: dict[Scope, Hashable] = {
            "game": view.game,
            "step": view.step,
            "phase": (view.step, view.phase, view.storyteller, view.slots, view.short, *interruptions),
            "clue": (view.step, view.clue, view.mimed, view.phase in ("clue", "cards")),
            "waiting": (view.step, view.waiting_for),
            "reveal": (view.game, view.last_round),
            "ask": dialogue.pending and (dialogue.pending.ask, dialogue.pending.about),
            "lesson": (dialogue.lessons, bool(dialogue.lesson)),
            "aside": view.step,
            "settings": view.settings,
            "reclaim": self.scene.reclaims,
        }
        return marks[scope]
