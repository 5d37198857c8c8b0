"""The file of games, through the real process wherever it can be."""

import json
import os
import resource
import shutil
import signal
import sqlite3
import stat
import subprocess
from contextlib import closing
from pathlib import Path
from unittest import mock

import pytest

from companion.game import actions
from companion.table import database
from companion.table.archive import Archive
from companion.table.table import Table
from tests.namespace import with_own_mounts
from tests.running import COMMAND, SILENT, Refused, Running, game_of

NAMES = ("Ana", "Ben", "Mia", "Theo")


def begun(table):
    phones = table.seat(*NAMES)
    phones[0].act("start", storyteller=phones[0].seat)
    return phones


def refusal_to_play(folder, prefix=()):
    command = [*prefix, *COMMAND, "--host", "127.0.0.1", "--port", "0", "--data-dir", str(folder), *SILENT]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1 and "Traceback" not in result.stderr
    return result.stderr


def test_after_a_power_cut_the_phones_carry_on_with_their_ballots(tmp_path):
    with Running(tmp_path) as table:
        ana, ben, mia, theo = begun(table)
        table.play_round()
        ben.act("ballot", cards=[2], votes=[])
        before = mia.act("ballot", cards=[1], votes=[2])
        table.stop(signal.SIGKILL)
        table.start()
        assert game_of(mia.view()) == game_of(before) and mia.view()["version"] > before["version"]
        ana.act("ballot", cards=[3], votes=[2])
        view = theo.act("ballot", cards=[4], votes=[1])
        assert [player["score"] for player in view["players"]] == [6, 8, 4, 0]


def test_a_retry_across_a_restart_is_not_done_twice(tmp_path):
    with Running(tmp_path) as table:
        ana, ben, *_ = begun(table)
        ana.act("adjust", seat=ben.seat, score=7, seq=10)
        ben.act("adjust", seat=ben.seat, score=9)
        table.stop(signal.SIGKILL)
        table.start()
        assert ana.act("adjust", seat=ben.seat, score=7, seq=10)["players"][1]["score"] == 9


def test_new_puts_the_unfinished_game_in_the_history_and_keeps_the_code(tmp_path):
    with Running(tmp_path) as table:
        begun(table)
        table.play_round()
        table.stop()
        table.start("--new")
        assert table.view()["players"] == []
        [game] = table.call("/api/history?code=test")["games"]
        assert (game["rounds"], game["finished"]) == (1, False)
    with closing(Table(table.data_dir)) as reopened:
        assert reopened.code == "TEST"


def test_files_are_private_and_hold_no_token_or_key(tmp_path):
    with Running(tmp_path, prefix=("sh", "-c", 'umask 0 && exec "$@"', "sh")) as table:
        ana = table.join("Ana", key="a-key-of-my-own")
        files = list(table.data_dir.iterdir())
        assert {stat.S_IMODE(path.stat().st_mode) & 0o077 for path in (table.data_dir, *files)} == {0}
        stored = b"".join(path.read_bytes() for path in files)
        assert b"Ana" in stored and ana.token.encode() not in stored and b"a-key-of-my-own" not in stored


def test_a_second_process_on_the_same_games_is_refused(tmp_path):
    with Running(tmp_path) as table:
        assert "Another companion is already using" in refusal_to_play(table.data_dir)
        assert table.join("Ana").view()["players"][0]["name"] == "Ana"


def test_a_full_disk_refuses_the_action_and_the_game_goes_on_once_there_is_room(tmp_path):
    (tmp_path / "data").mkdir()
    mount = f"mount -t tmpfs -o size=2m none {tmp_path / 'data'}"
    with Running(tmp_path, prefix=with_own_mounts(mount)) as table:
        ana, *_ = begun(table)
        filler = Path(f"/proc/{table.process.pid}/root{table.data_dir}/filler")
        with pytest.raises(OSError, match="No space"):
            filler.write_bytes(bytes(3_000_000))
        with pytest.raises(Refused, match=r"503.*The disk is full"):
            ana.act("clue", text="the moon")
        assert ana.view()["clue"] is None
        filler.unlink()
        assert table.play_round()["round"] == 2


def test_a_disk_that_stops_taking_writes_refuses_the_action_and_loses_nothing(tmp_path):
    with Running(tmp_path) as table:
        ana, *_ = begun(table)
        resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        with pytest.raises(Refused, match=r"503.*not saved"):
            ana.act("clue", text="the moon")
        table.stop(signal.SIGKILL)
        table.start()
        assert (ana.view()["round"], ana.view()["clue"]) == (1, None)


def test_a_read_only_disk_is_named_at_the_start(tmp_path):
    Table(tmp_path).close()
    mount = f"mount --bind {tmp_path} {tmp_path} && mount -o remount,bind,ro {tmp_path}"
    assert "Read-only file system" in refusal_to_play(tmp_path, with_own_mounts(mount))


def test_a_disk_that_is_full_at_the_start_is_named(tmp_path):
    fill = f"mount -t tmpfs -o size=64k none {tmp_path} && ! cat /dev/zero 2>&- >{tmp_path}/filler"
    assert "the disk is full" in refusal_to_play(tmp_path, with_own_mounts(fill))


def scribble(data):
    return data[:4096] + os.urandom(len(data) - 4096)


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"not a database " * 99,
        lambda data: data[:5000],
        scribble,
        lambda d: d.replace(b'"id"', b"]]]]"),
    ],
    ids=["overwritten", "cut short", "scribbled on", "a broken game"],
)
def test_a_damaged_file_is_set_aside_as_it_is(tmp_path, damage):
    for number in (1, 2):
        with closing(Table(tmp_path)) as table:
            table.apply(actions.AddPlayer("Ana"))
        table.path.write_bytes(damaged := damage(table.path.read_bytes()))
        with closing(Table(tmp_path)) as table:
            assert table.set_aside == tmp_path / f"games.damaged-{number}.sqlite3"
            assert table.game.players == ()
        assert table.set_aside.read_bytes() == damaged


def test_the_table_is_told_of_a_damaged_file(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/games.sqlite3").write_text("not a database " * 99)
    with Running(tmp_path) as table:
        assert [fault["part"] for fault in table.view()["status"]["faults"]] == ["storage"]
        assert "games.damaged-1.sqlite3" in table.output


def test_a_file_from_a_newer_release_is_left_alone(tmp_path):
    Table(tmp_path).close()
    with closing(sqlite3.connect(path := tmp_path / "games.sqlite3")) as db:
        db.execute(f"PRAGMA user_version = {len(database.MIGRATIONS) + 1}")
    before = path.read_bytes()
    assert "written by a newer release" in refusal_to_play(tmp_path)
    assert path.read_bytes() == before


def test_order_does_not_depend_on_the_clock(tmp_path):
    with mock.patch("companion.table.table.time") as clock:
        for now, name in ((2e9, "First"), (1e5, "Second"), (1e9, "Third")):
            clock.time.return_value = now
            with closing(Table(tmp_path)) as table:
                table.apply(actions.NewGame())
                for player in (name, "Ben", "Mia"):
                    table.apply(actions.AddPlayer(player))
                teller, *voters = (player.seat for player in table.game.players)
                table.apply(actions.Start(teller))
                table.apply(actions.Tally(dict.fromkeys(voters, (teller,))))
                table.apply(actions.End())
    assert [past.story.players[0].name for past in Archive(tmp_path).games()] == ["Third", "Second", "First"]


SAVED = Path(__file__).parent / "saved"


def holds(found, expected):
    """A later release may add fields, but must keep these."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


@pytest.mark.parametrize("saved", sorted(SAVED.glob("format-*")), ids=lambda path: path.name)
def test_games_saved_in_every_format_still_open_whole_and_play_on(tmp_path, saved):
    expected = json.loads((saved / "expected.json").read_text(encoding="utf-8"))
    (tmp_path / "data").mkdir()
    shutil.copy(saved / "games.sqlite3", tmp_path / "data")
    with Running(tmp_path) as table:
        games = [past.as_json() for past in Archive(table.data_dir).games()]
        assert holds(games, expected["games"])
        assert holds(table.call("/api/history?code=TEST")["records"], expected["records"])
        phones = {name: table.join(name, key=name) for name in expected["views"]}
        for name, view in expected["views"].items():
            assert holds(phones[name].view(), view)
        for name, request in expected["then"]:
            view = phones[name].act(**request)
        assert [player["score"] for player in view["players"]] == expected["scores"]


def test_there_is_a_saved_game_in_todays_format():
    assert (SAVED / f"format-{len(database.MIGRATIONS)}/games.sqlite3").exists()


def test_a_migration_happens_whole_or_not_at_all(tmp_path, monkeypatch):
    shutil.copy(SAVED / "format-1/games.sqlite3", tmp_path)
    today = database.MIGRATIONS

    def add_notes(db):
        db.execute("ALTER TABLE games ADD COLUMN notes TEXT")

    def power_cut(db):
        raise OSError("the power went")

    monkeypatch.setattr(database, "MIGRATIONS", (*today, add_notes, power_cut))
    with pytest.raises(database.StorageError):
        Table(tmp_path)
    monkeypatch.setattr(database, "MIGRATIONS", (*today, add_notes))
    with closing(Table(tmp_path)) as table:
        assert table.set_aside is None and table.game.players
    with closing(sqlite3.connect(table.path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (len(today) + 1,)
        assert db.execute("SELECT DISTINCT notes FROM games").fetchall() == [(None,)]
