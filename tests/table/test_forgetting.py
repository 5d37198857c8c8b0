"""Deleting a game, taking that back, and taking up one that was put away."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.game import actions
from companion.table import backups
from companion.table.table import Table
from tests.evening import Evening
from tests.namespace import with_own_mounts
from tests.running import Refused as RefusedOverHttp
from tests.running import Running
from tests.table.playing import begin, everything_in, later, photograph, play_game, play_round
from web_remote.protocol import Refused

SECRETS = (b"Stranger", b"stranger", b"private joke", b"PICTURE")


@pytest.fixture
def evening(tmp_path):
    """Game 2 is an ordinary one. Game 3 holds the `SECRETS`, and its ending is showing."""
    with Evening(tmp_path / "data") as evening:
        play_game(table := evening.table)
        table.apply(actions.AddPlayer("Stranger"))
        begin(table, "Ana", "mia", "Stranger")
        table.apply(actions.Clue("a private joke"))
        photograph(table, *[b"PICTURE" * 3000] * 5)
        play_round(table, "a private joke")
        evening.act(None, "end")
        yield evening


def traces(folder):
    stored = everything_in(folder)
    assert b"Ana" in stored
    return [secret for secret in SECRETS if secret in stored]


def listed(evening):
    history = evening.backend.history()
    return [game["game"] for game in history["games"]], sorted(one["name"] for one in history["records"])


@pytest.mark.parametrize("then", ["nothing", "a restart", "a new game", "a rematch without them"])
def test_a_deleted_game_leaves_every_list_at_once_and_every_file_after_ten_minutes(evening, then):
    evening.act(None, "delete_game", game=3)
    assert "has been deleted" in evening.said()
    assert listed(evening) == ([2], ["Ana", "Ben", "Mia"]) and evening.backend.story(3) is None
    assert [regular.name for regular in evening.session.memory.regulars] == ["Ana", "Ben", "Mia"]
    if then == "a new game":
        evening.act(None, "new_game")
    elif then == "a rematch without them":
        evening.act(None, "leave", seat=evening.seat_of("Stranger"))
        evening.seat("Ben", dials="Ben")
        evening.act(None, "start", storyteller=evening.seat_of("Ben"))
    with later(590):
        evening.wait(1)
        assert traces(evening.folder) == list(SECRETS)
    with later(600):
        evening.restart() if then == "a restart" else evening.wait(1)
    assert traces(evening.folder) == []
    with pytest.raises(Refused, match="cannot_restore"):
        evening.act(None, "restore_game", game=3)


def test_a_deletion_is_taken_back_whole_after_a_restart_too(evening):
    before = evening.backend.story(3), evening.backend.history()["records"]
    evening.act(None, "delete_game", game=3)
    evening.restart()
    evening.act(None, "restore_game", game=3)
    with later(700):
        evening.wait(1)
    assert (evening.backend.story(3), evening.backend.history()["records"]) == before
    assert traces(evening.folder) == list(SECRETS)


def test_a_clock_that_is_set_back_does_not_keep_a_deleted_game(evening):
    evening.act(None, "delete_game", game=3)
    with later(-86400):
        evening.wait(1)
    assert traces(evening.folder) == []


def test_a_backup_leaves_out_what_has_been_deleted(evening, tmp_path):
    evening.act(None, "new_game")
    evening.act(None, "delete_game", game=3)
    (out := tmp_path / "out").mkdir()
    backups.back_up(evening.folder, out / "games.sqlite3")
    assert traces(out) == []


@pytest.mark.parametrize("began", [False, True])
def test_a_game_that_never_scored_a_round_is_not_kept(tmp_path, began):
    with Evening(tmp_path) as evening:
        play_game(evening.table)
        evening.act(None, "new_game")
        evening.seat("Ana", "Ben", "Stranger")
        if began:
            evening.act("Ana", "start", storyteller=evening.seat_of("Ana"))
            evening.act("Ana", "clue", text="a private joke")
        evening.act("Ana", "new_game")
        assert [regular["name"] for regular in evening.backend.regulars()] == ["Ana", "Ben", "Mia"]
        with later(600 * began):
            evening.wait(1)
        assert traces(tmp_path) == [] and evening.table.unfinished is None


def test_a_rematch_after_a_false_start_keeps_its_players(tmp_path):
    with Evening(tmp_path) as evening:
        evening.begin("Ana", "Ben", "Mia")
        evening.act("Ana", "end")
        evening.act("Ana", "rematch")
        with later(600):
            evening.wait(1)
        assert (len(evening.scores), evening.table.deleted) == (3, {})


@pytest.mark.parametrize("rounds", [0, 1])
def test_a_new_game_in_mid_round_is_taken_back_with_the_ballots_still_secret(tmp_path, rounds):
    with Evening(tmp_path) as evening:
        evening.begin(*(names := ("Ana", "Ben", "Mia", "Leo")))
        for _ in range(rounds):
            evening.ballots(Ana=[1], Ben=[2, 1], Mia=[3, 2], Leo=[4, 2])
        evening.ballots(Mia=[3, 4])
        before = evening.view()
        evening.act("Leo", "new_game")
        evening.restart()
        evening.act(None, "take_up", game=evening.table.unfinished)
        assert evening.view()["step"] > before["step"] and "tap your name" in evening.said()
        evening.restart()
        for regular in evening.backend.regulars():
            evening.tokens[regular["name"]] = evening.backend.join(regular)["token"]
        after = evening.view("Mia")
        assert all(after[field] == before[field] for field in ("game", "round", "players", "waiting_for"))
        assert (after["you"]["veiled"], after["you"]["votes"]) == (True, [])
        with pytest.raises(Refused, match="name_taken"):
            evening.backend.join({"name": "Mia"})
        teller, other = (names[rounds], names[1 - rounds])
        evening.ballots(**{teller: [1], other: [2, 1], "Leo": [4, 1]})
        evening.act("Ana", "end")
        evening.act("Ana", "rematch")
        [game] = evening.backend.history()["games"]
        assert (game["rounds"], game["finished"], evening.view()["game"]) == (rounds + 1, True, 3)


def test_only_an_unfinished_game_is_taken_up_and_never_over_one_in_play(evening):
    begin(evening.table)
    play_round(evening.table)
    begin(evening.table)
    with pytest.raises(Refused, match="game_in_play"):
        evening.act(None, "take_up", game=4)
    evening.table.apply(actions.NewGame())
    for game, code in ((3, "game_over"), (99, "no_such_game")):
        with pytest.raises(Refused, match=code):
            evening.act(None, "take_up", game=game)


def test_on_a_full_disk_it_still_starts_and_deleting_makes_room(tmp_path):
    with closing(Table(tmp_path / "stored")) as table:
        begin(table)
        for _ in range(4):
            table.apply(actions.Clue("the moon"))
            photograph(table, *(os.urandom(120_000) for _ in range(5)))
            play_round(table)
        table.apply(actions.End())
    (data := tmp_path / "data").mkdir()
    fill = f"mount -t tmpfs -o size=5m none {data} && cp {tmp_path}/stored/* {data}"
    fill += f" && ! cat /dev/zero 2>&- >{data}/filler"
    with Running(tmp_path, prefix=with_own_mounts(fill)) as running:
        inside = Path(f"/proc/{running.process.pid}/root{data}")
        with pytest.raises(OSError, match="No space"):
            (inside / "more").write_bytes(bytes(1_000_000))
        with pytest.raises(RefusedOverHttp, match="The disk is full"):
            for number in range(8):
                running.join(f"Guest {number}")
        view = running.call("/api/act?code=TEST", {"action": "delete_game", "game": 2})
        assert "erased at once" in view["caption"]
        assert shutil.disk_usage(inside).free > 2_000_000
        running.join("Leo")


def test_as_a_service_it_tells_the_journal_no_name_clue_or_code(tmp_path):
    as_systemd_does = ("sh", "-c", 'JOURNAL_STREAM=$(stat -L -c %d:%i /proc/$$/fd/1) exec "$@"', "sh")
    with Running(tmp_path, code="KLRS", prefix=as_systemd_does) as table:
        ana, *_ = table.seat("Anastasia", "Benedict", "Mirabel", "Leopold")
        ana.act("start", storyteller=ana.seat)
        ana.act("clue", text="a private joke")
        table.play_round()
    assert "Serving" in table.output
    assert [word for word in ("Anastasia", "Benedict", "joke", "KLRS", "█") if word in table.output] == []


def test_the_lobbies_that_an_older_release_kept_are_erased(tmp_path):
    shutil.copy(Path(__file__).parent / "saved/format-2/games.sqlite3", tmp_path)
    lobby = '{"id":0,"players":[{"seat":"s0","name":"Stranger","colour":"red"}]}'
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as db, db:
        db.execute("INSERT INTO games VALUES (0, 0, 0, ?)", (lobby,))
        db.execute("INSERT INTO regulars VALUES ('stranger', 'Stranger', 'red', '', 0)")
    Table(tmp_path).close()
    assert traces(tmp_path) == []
