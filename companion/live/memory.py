"""What the host knows beyond the view. Each part is worked out again only when it may have changed."""

from contextlib import suppress

from companion.game.past import Past
from companion.game.story import Story, story
from companion.host.state.dialogue import Regular
from companion.table import careers, people
from companion.table.table import Table, Unsaved


class Memory:
    def __init__(self, table: Table) -> None:
        self.regulars: tuple[Regular, ...] = ()
        self.past = Past()
        self.story: Story | None = None
        self._revision = -1
        self._told: object = None
        self.follow(table)

    def follow(self, table: Table) -> None:
        game = table.game
        told = (game.history, game.players, game.adjustments, game.pairings, game.ending, game.settings)
        if told != self._told:
            self._told, self.story = told, story(game) if game.history else None
        if table.revision != self._revision:
            self._revision, self.regulars, self.past = table.revision, (), Past()
            # The game goes on without them: names can still be heard, only less surely.
            with suppress(Unsaved):
                known = table.read(lambda db: people.regulars(db, careers.MOST_KNOWN))
                self.regulars = tuple(Regular(one.name, one.colour, one.say) for one in known)
                self.past = table.past()
