"""A bad page costs only what was on it, and a backup never blends with what it replaces."""

import random
import shutil
import subprocess
from contextlib import closing, suppress
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.cli.main import main
from companion.game import actions
from companion.table import backups, database, raw_rows
from companion.table.archive import Archive, Unreadable
from companion.table.picture_archive import PictureArchive
from companion.table.salvage import Salvage
from companion.table.table import Table
from tests.evening import Evening
from tests.table.playing import begin, photograph, play_game, play_games, play_round

SAVED = Path(__file__).parent / "saved"
PAGE = raw_rows.PAGE


def contents(folder):
    """Each game's story, and each of its pictures that can be read."""
    stories = {past.story.game: past.story for past in Archive(folder).games()}
    archive, pictures = PictureArchive(folder), {}
    for game in stories:
        for round, set_id in archive.sets(game).items():
            for slot in range(1, 13):
                if picture := archive.picture(set_id, slot, "large"):
                    pictures[game, round, slot] = picture
    return stories, pictures


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Four games with pictures. The last is in play, on a phone."""
    chance = random.Random(0)
    with closing(Table(tmp_path_factory.mktemp("saved"))) as table:
        for number in range(4):
            begin(table, "Ana", "Ben", f"Guest {number}")
            table.apply(actions.Clue("first"))
            photograph(table, chance.randbytes(12_000), chance.randbytes(3000))
            for _ in range(5):
                play_round(table, f"clue {chance.random()}")
        table.apply(actions.MoveSeat(table.game.players[0].seat), grant="a token")
    return table


def zeroed(path, page, folder):
    data = bytearray(path.read_bytes())
    lost = bytes(data[page * PAGE : (page + 1) * PAGE])
    data[page * PAGE : (page + 1) * PAGE] = bytes(PAGE)
    folder.mkdir(exist_ok=True)
    (folder / "games.sqlite3").write_bytes(data)
    return lost


@pytest.mark.parametrize(
    "checked_up_to", [10**9, 0], ids=["a small file", "one too big to check at the start"]
)
@pytest.mark.slow
def test_zeroing_each_page_in_turn_loses_only_what_was_on_it_and_says_so(
    saved, tmp_path, monkeypatch, checked_up_to
):
    monkeypatch.setattr(database, "_CHECK_UP_TO_BYTES", checked_up_to)
    stories, pictures = contents(saved.path.parent)
    harmless = 0
    for page in range(saved.path.stat().st_size // PAGE):
        lost = zeroed(saved.path, page, folder := tmp_path / str(page))
        with closing(Table(folder)) as table:
            with suppress(Unreadable):
                contents(folder)
            table.mend()
            kept, kept_pictures = contents(folder)
            gone = stories.keys() - kept.keys()
            assert kept.items() <= stories.items() and kept_pictures.items() <= pictures.items()
            # A game goes only with a page that held some of its own text.
            assert not gone or b'"seats":[' in lost, page
            assert len(gone) <= 2 and (table.game == saved.game or gone == {saved.game.id}), page
            unreadable = []
            list(Archive(folder).games(skipped=unreadable.append))
            assert gone == {*unreadable, *(table.salvaged.games if table.salvaged else ())}, page
            rounds = {key[:2] for key in pictures.keys() - kept_pictures.keys() if key[0] not in gone}
            assert len(rounds) <= 2, page
            assert len(rounds) == (table.salvaged.pictures if table.salvaged else 0), page
            if not gone:
                assert len(Archive(folder).regulars()) == 6, page
                assert table.salvaged.seats or (table.code, table.tokens) == (saved.code, saved.tokens), page
            harmless += not gone and not rounds
            play_game(table)
    assert harmless >= 15


def picture_page(path):
    picture = next(iter(contents(path.parent)[1].values()))
    return path.read_bytes().index(picture[6000:6020]) // PAGE


def test_damage_that_is_met_during_play_is_mended_and_told(saved, tmp_path, monkeypatch):
    monkeypatch.setattr(database, "_CHECK_UP_TO_BYTES", 0)
    zeroed(saved.path, picture_page(saved.path), tmp_path)
    with Evening(tmp_path) as evening:
        evening.act("Ana", "add_player", name="Leo")
        game, archive = evening.table.game, PictureArchive(tmp_path, evening.session.suspect_damage)
        with pytest.raises(Unreadable):
            archive.picture(evening.table.pictures[1], 1, "large")
        assert "4 games have been saved from it. Lost: pictures from 1 round." in evening.wait(1)
        evening.restart()
        assert evening.table.game == game and archive.picture(evening.table.pictures[1], 2, "large")


def test_damage_to_the_game_in_play_costs_nothing_while_it_is_in_memory(saved, tmp_path):
    shutil.copy(saved.path, tmp_path)
    with closing(Table(tmp_path)) as table:
        page = (
            table.path.read_bytes().index(table.game.history[-1].round.clue.encode() + b'","ballots') // PAGE
        )
        with table.path.open("rb+") as file:
            file.seek(page * PAGE)
            file.write(bytes(PAGE))
        table.read(lambda db: db.execute("PRAGMA shrink_memory"))
        table.mend()
        assert table.salvaged == Salvage(kept=4) and contents(tmp_path) == contents(saved.path.parent)


def test_what_was_only_in_the_log_is_salvaged_too(saved, tmp_path):
    shutil.copytree(saved.path.parent, tmp_path / "live")
    with closing(Table(tmp_path / "live")) as table:
        table.apply(actions.Clue("only in the log"))
        subprocess.run(["cp", "-r", tmp_path / "live", tmp_path / "cut"], check=True)
    zeroed(tmp_path / "cut/games.sqlite3", picture_page(saved.path), tmp_path / "cut")
    with closing(Table(tmp_path / "cut")) as again:
        assert (again.game, again.salvaged.pictures) == (table.game, 1)


@pytest.mark.parametrize("old", ["format-1", "format-2"])
def test_an_older_file_whose_first_page_is_lost_is_salvaged_whole(tmp_path, old):
    zeroed(SAVED / old / "games.sqlite3", 0, tmp_path)
    with closing(Table(tmp_path)) as table:
        assert table.salvaged.games == () and table.game.round and table.tokens.seats()
    assert contents(tmp_path) == contents(SAVED / old)
    assert Archive(tmp_path).regulars() == Archive(SAVED / old).regulars() != []


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def test_backup_salvages_a_damaged_file_and_leaves_it_as_it_is(saved, tmp_path):
    zeroed(saved.path, picture_page(saved.path), tmp_path / "data")
    before = (tmp_path / "data/games.sqlite3").read_bytes()
    result = run("backup", tmp_path / "games.sqlite3", "--data-dir", tmp_path / "data")
    assert result.exit_code == 0 and "Lost: pictures from 1 round." in result.stderr
    assert contents(tmp_path)[0] == contents(saved.path.parent)[0]
    assert (tmp_path / "data/games.sqlite3").read_bytes() == before


@pytest.mark.parametrize("how", ["restore", "a backup copied in", "a plain copy", "an older format"])
def test_a_file_that_is_put_back_beside_a_leftover_log_opens_as_it_was(tmp_path, how):
    (old := tmp_path / "old").mkdir()
    with closing(Table(tmp_path / "live")) as table:
        play_games(table, 2)
        if how == "a plain copy":
            subprocess.run(["cp", table.path, old], check=True)
        elif how == "an older format":
            shutil.copy(SAVED / "format-2/games.sqlite3", old)
        else:
            backups.back_up(table.path.parent, old / "games.sqlite3")
        play_games(table, 2)
        table.apply(actions.Adjust(table.game.players[0].seat, 20))
        subprocess.run(["cp", "-r", tmp_path / "live", cut := tmp_path / "cut"], check=True)
    if how == "restore":
        assert "games.replaced-1.sqlite3" in run("restore", old / "games.sqlite3", "--data-dir", cut).output
        assert next(Archive(cut, name="games.replaced-1.sqlite3").games()).story.players[0].score == 20
    else:
        shutil.copy(old / "games.sqlite3", cut)
    assert contents(cut) == contents(old)
    with closing(Table(cut)) as again:
        assert again.set_aside is None and contents(cut) == contents(old)


def test_restore_changes_nothing_during_play_or_with_a_file_that_is_no_backup(saved, tmp_path):
    (letter := tmp_path / "letter.txt").write_text("Dear Ana, " * 999)
    with closing(Table(folder := tmp_path / "data")) as table:
        play_games(table, 1)
        assert "Another companion" in run("restore", saved.path, "--data-dir", folder).stderr
    before = {path.name: path.read_bytes() for path in folder.iterdir()}
    assert "is not a backup" in run("restore", letter, "--data-dir", folder).stderr
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == before
