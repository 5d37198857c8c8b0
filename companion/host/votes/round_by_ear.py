"""A reported round outside any game, for `hear --expect round`. It is read just as a game reads it."""

from collections.abc import Iterable, Sequence

from companion.game import actions, rules
from companion.game.state import Game
from companion.game.views import View, public_view
from companion.host.conversation import listening
from companion.host.reading import reader, reports, roster
from companion.host.reading.context import Context
from companion.host.reading.sheet import Sheet
from companion.languages import phrases
from voices.heard import Heard, Said
from voices.messages import Question


def question(language: str, names: Sequence[str], wake: str | None = None) -> Question:
    """The first name is the storyteller's, and the wake phrase is optional. Bad names raise a `Refusal`."""
    asked = phrases.question(0, language, wake=wake, answers=("report", "wondering"), prompted=True)
    return listening.with_names(asked, _table(language, names))


def votes_taken(language: str, names: Sequence[str], heard: Iterable[Heard]) -> dict[str, list[str]]:
    """Whose card each voter chose, as far as a game would take it without asking again."""
    view = _table(language, names)
    voters = roster.of_round(view, view.players[0].seat)
    sheet = Sheet()
    for said in heard:
        if isinstance(said, Said) and reports.is_report(said, sheet, language):
            sheet = reader.read(said.pieces, Context(voters, language, sheet)).sheet
    return {
        voters.name_of(voter): [voters.name_of(owner) for owner in sheet.votes[voter]]
        for voter in voters.voters
        if voter in sheet.votes
    }


def _table(language: str, names: Sequence[str]) -> View:
    """Odyssey seats any number, and from seven players it has the second vote."""
    game, _ = rules.apply(Game(), actions.Configure({"rules": "odyssey", "language": language}))
    for name in names:
        game, _ = rules.apply(game, actions.AddPlayer(name))
    first = next((player.seat for player in game.players), None)
    game, _ = rules.apply(game, actions.Start(first))
    return public_view(game)
