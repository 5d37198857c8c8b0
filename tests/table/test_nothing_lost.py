"""Broken games, copies, deleted files and backups."""

import json
import resource
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from companion.game import actions, rules
from companion.table.archive import Archive
from companion.table.table import Table
from tests.evening import Evening
from tests.namespace import with_own_mounts
from tests.running import COMMAND
from tests.table.playing import begin, play_games, play_round
from web_remote.protocol import Refused

SAVED = Path(__file__).parent / "saved"


@pytest.fixture
def table(tmp_path):
    with closing(Table(tmp_path / "data")) as table:
        play_games(table, 3)
        yield table


def numbers(folder):
    return [past.story.game for past in Archive(folder).games()]


def sql(folder, statement, *values):
    with closing(sqlite3.connect(folder / "games.sqlite3")) as db, db:
        return db.execute(statement, values).fetchall()


def run(*arguments, prefix=(), **options):
    command = [*prefix, *COMMAND, *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120, **options)
    assert "Traceback" not in result.stderr
    return result


@pytest.mark.parametrize(
    "damage",
    [
        "state = 'not a game'",
        "state = CAST(x'7bff' AS TEXT)",
        "state = json_set(state, '$.players', json('[]'))",
        "started = 1e300",
    ],
)
def test_an_unreadable_game_is_skipped_and_named_and_can_be_deleted(tmp_path, damage):
    with Evening(tmp_path) as evening:
        play_games(evening.table, 3)
        sql(tmp_path, f"UPDATE games SET {damage} WHERE id = 3")
        history = evening.backend.history()
        assert ([game["game"] for game in history["games"]], history["unreadable"]) == ([4, 2], [3])
        assert json.loads(b"".join(evening.backend.export_stream("json")))["unreadable"] == [3]
        with pytest.raises(Refused, match="game_unreadable"):
            evening.backend.story(3)
        evening.act(None, "delete_game", game=3)
        assert evening.backend.history()["unreadable"] == []
    assert list(tmp_path.glob("*damaged*")) == []


def test_the_commands_say_which_game_they_left_out(table):
    sql(table.path.parent, "UPDATE games SET state = '' WHERE id = 3")
    for command in ("history", "export"):
        result = run(command, "--data-dir", table.path.parent)
        assert result.returncode == 0 and "Game 3 cannot be read" in result.stderr and "Ben" in result.stdout


def test_an_unreadable_game_in_play_costs_no_other(tmp_path):
    with closing(Table(tmp_path)) as table:
        play_games(table, 3)
    sql(tmp_path, "UPDATE parts SET item = '?'")
    with closing(Table(tmp_path)) as table:
        assert (table.set_aside, table.skipped, table.game.phase) == (None, 4, "lobby")
        play_games(table, 1)
    assert numbers(tmp_path) == [6, 3, 2]


def test_an_sql_error_is_not_damage(tmp_path):
    with Evening(tmp_path) as evening:
        play_games(evening.table, 1)
        sql(tmp_path, "ALTER TABLE games RENAME TO away")
        with pytest.raises(Refused, match="history_unreadable"):
            evening.backend.history()
        with pytest.raises(Refused, match="disk_failed"):
            evening.backend.join({"name": "Theo"})
        sql(tmp_path, "ALTER TABLE away RENAME TO games")
        evening.backend.join({"name": "Theo"})
        assert len(evening.backend.history()["games"]) == 1 and list(tmp_path.glob("*damaged*")) == []


def test_a_plain_copy_of_the_file_during_play_holds_every_scored_round(table, tmp_path):
    begin(table)
    play_round(table)
    subprocess.run(["cp", table.path, tmp_path], check=True)
    assert numbers(tmp_path) == [5, 4, 3, 2]


def test_a_backup_during_play_is_whole_and_private_and_plays_on(table, tmp_path):
    begin(table)
    table.apply(actions.Clue("only in the log"))
    (restored := tmp_path / "restored").mkdir()
    command = ("backup", restored / "games.sqlite3", "--data-dir", table.path.parent)
    assert run(*command).returncode == 0
    assert [(path.name, path.stat().st_mode & 0o077) for path in restored.iterdir()] == [("games.sqlite3", 0)]
    assert "File exists" in run(*command).stderr
    with closing(Table(restored)) as again:
        assert (again.game, again.code, numbers(restored)) == (table.game, table.code, [4, 3, 2])
    assert "no games" in run("backup", tmp_path / "none", "--data-dir", tmp_path / "empty").stderr


@pytest.mark.parametrize("command", [("export", "-o"), ("backup",)])
def test_a_write_that_fails_leaves_no_file(table, tmp_path, command):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    (out := tmp_path / "out").mkdir()
    result = run(*command, out / "games.json", "--data-dir", table.path.parent, preexec_fn=little_room)
    assert result.returncode == 1 and "was not written" in result.stderr and list(out.iterdir()) == []


@pytest.mark.parametrize("saved", ["format-1", "format-2", "with its log"])
def test_a_read_only_copy_is_read_as_it_is(table, tmp_path, saved):
    (copy := tmp_path / "copy").mkdir()
    table.apply(actions.Amend({"s9": ("s8",)}))
    files = (
        [table.path, f"{table.path}-wal"] if saved == "with its log" else [SAVED / saved / "games.sqlite3"]
    )
    subprocess.run(["cp", *files, copy], check=True)
    read_only = with_own_mounts(f"mount --bind {copy} {copy} && mount -o remount,bind,ro {copy}")
    games = json.loads(run("export", "--data-dir", copy, prefix=read_only).stdout)["games"]
    assert games == [past.as_json() for past in Archive(Path(files[0]).parent).games()] != []


def test_reading_the_first_format_changes_nothing(tmp_path):
    shutil.copy(SAVED / "format-1/games.sqlite3", tmp_path)
    assert (numbers(tmp_path), Archive(tmp_path).language()) == ([2, 1], "en")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [
        (SAVED / "format-1/games.sqlite3").read_bytes()
    ]


@pytest.mark.parametrize("gone", ["games.sqlite3", "games.sqlite3-wal", "games.*", "the folder"])
@pytest.mark.parametrize("then", ["an action", "a stop"])
def test_a_file_that_is_deleted_during_play_is_written_again_whole(tmp_path, gone, then):
    with closing(Table(folder := tmp_path / "data")) as table:
        play_games(table, 2)
        begin(table)
        for path in folder.glob(gone):
            path.unlink()
        if gone == "the folder":
            shutil.rmtree(folder)
        if then == "an action":
            table.apply(actions.Clue("acknowledged"))
            assert table.rescued and numbers(folder) == [3, 2]
            assert "acknowledged" in sql(folder, "SELECT state FROM games WHERE id = 4")[0][0]
    with closing(Table(folder)) as reopened:
        assert (reopened.game, numbers(folder)) == (table.game, [3, 2])


def test_a_file_that_is_put_in_its_place_during_play_is_kept_beside_it(table):
    other = SAVED / "format-1/games.sqlite3"
    table.path.unlink()
    shutil.copy(other, table.path)
    table.apply(actions.Rematch())
    assert numbers(table.path.parent) == [4, 3, 2]
    assert table.path.with_name("games.replaced-1.sqlite3").read_bytes() == other.read_bytes()


def test_an_action_writes_no_more_in_the_hundredth_round_than_in_the_first(table):
    def logged(action):
        log = Path(f"{table.path}-wal")
        before = log.stat().st_size
        table.apply(action)
        return log.stat().st_size - before

    table.apply(actions.Configure({"rounds": 100}))
    begin(table)
    costs = []
    for _ in range(100):
        costs.append(logged(actions.Adjust(table.game.players[0].seat, 1)) + logged(actions.Clue("first")))
        play_round(table, "x" * 500)
    assert sum(costs[-20:]) <= 1.5 * sum(costs[:20])


def test_a_full_list_of_notes_is_stored_as_it_moves_on(tmp_path, monkeypatch):
    monkeypatch.setattr(rules, "MOST_NOTES", 3)
    with closing(Table(tmp_path)) as table:
        begin(table)
        for score in range(1, 40):
            table.apply(actions.Adjust("s1", score))
    with closing(Table(tmp_path)) as reopened:
        assert reopened.game == table.game


def test_a_new_game_in_mid_correction_keeps_the_rounds_that_were_undone(table):
    table.apply(actions.Undo())
    table.apply(actions.NewGame())
    [past] = Archive(table.path.parent).games(4)
    assert (len(past.story.rounds), past.story.ending) == (1, "agreed")


def test_the_history_follows_each_change_though_it_is_cached(tmp_path):
    with Evening(tmp_path) as evening:
        play_games(table := evening.table, 2)
        for change in (actions.Adjust("s4", 9), actions.Undo(), actions.NewGame()):
            evening.backend.history()
            table.apply(change)
        assert [game["winners"] for game in evening.backend.history()["games"]] == [["Ana"], ["Ben", "Mia"]]
        assert next(evening.backend.export_stream("csv")).startswith(b"\xef\xbb\xbfgame,date")


def test_a_broken_page_costs_only_the_game_on_it(tmp_path):
    with closing(Table(tmp_path)) as table:
        play_games(table, 1)
        begin(table)
        for number in range(14):
            play_round(table, f"long game {number}." * 30)
        play_games(table, 1)
    data = bytearray(table.path.read_bytes())
    # The number of the next page of a long row stands at the start of the one before it.
    page = data.index(b'"clue":"long game 7.') // 4096 * 4096
    data[page : page + 4] = b"\x7f\xff\xff\xff"
    table.path.write_bytes(data)
    skipped = []
    assert [past.story.game for past in Archive(tmp_path).games(skipped=skipped.append)] == [4, 2]
    assert skipped == [3] and table.path.read_bytes() == data


@pytest.mark.parametrize("version", [0, 1, 2])
def test_another_programs_database_is_set_aside_and_not_migrated(tmp_path, version):
    sql(tmp_path, "CREATE TABLE recipes (name TEXT)")
    sql(tmp_path, f"PRAGMA user_version = {version}")
    theirs = (tmp_path / "games.sqlite3").read_bytes()
    with closing(Table(tmp_path)) as table:
        assert table.set_aside == tmp_path / "games.damaged-1.sqlite3"
    assert table.set_aside.read_bytes() == theirs
