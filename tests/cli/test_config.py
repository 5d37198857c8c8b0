import pytest
from click.testing import CliRunner

from companion.cli import config
from companion.cli.main import main
from tests.running import Running

SAVED = 'rules = "ODYSSEY"\r\n# Für Oma\r\nLang = " De "\r\n'


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_as_people_save_it_and_the_command_line_wins(tmp_path, encoding):
    (folder := tmp_path / "config/dixit-companion").mkdir(parents=True)
    (folder / "config.toml").write_bytes((SAVED + 'code = "ABCD"').encode(encoding))
    with Running(tmp_path, code="TEST") as table:
        settings = table.view()["settings"]
    assert (settings["rules"], settings["language"]) == ("odyssey", "de")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('ruels = "party"', "no setting called 'ruels'. Did you mean 'rules'?"),
        ('rules = "chess"', "wrong value for 'rules': 'chess'"),
        ("port = 99999", "wrong value for 'port'"),
        ("port = [1]", "'port' must be a single"),
        ("port = 1\nPORT = 2", "'PORT' is given twice"),
        ("rules = party", "line 1"),
        (r'data_dir = "D:\table\friday"', "Put a Windows path between single quotes"),
        (r'data_dir = "D:\games"', "Put a Windows path between single quotes"),
        ("#" * 70_000, "larger than the limit"),
    ],
    ids=lambda text: text[:16],
)
def test_a_wrong_key_or_value_is_named(tmp_path, text, message):
    (file := tmp_path / "config.toml").write_text(text)
    result = CliRunner().invoke(main, ["history", "--config", str(file), "--data-dir", str(tmp_path)])
    assert result.exit_code == 1 and message in result.output and "config.toml" in result.output


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("folder", ["Zoë", "à", "« ½ »", "Spiele für Jürgen", "niño’s", r"D:\table"])
def test_a_path_keeps_every_letter(tmp_path, encoding, folder):
    (file := tmp_path / "config.toml").write_text(f"data_dir = '{folder}'", encoding)
    assert config._read(file) == {"data_dir": folder}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_empty_file_sets_nothing_and_says_nothing(tmp_path, caplog, encoding):
    (file := tmp_path / "config.toml").write_bytes("".encode(encoding))
    assert config._read(file) == {} and not caplog.text


def test_rules_that_cannot_take_over_the_game_in_play_do_not_stop_it_resuming(tmp_path):
    with Running(tmp_path) as table:
        ana, *_ = table.seat("Ana", "Ben", "Mia")
        ana.act("start", storyteller=ana.seat)
        table.play_round()
        table.stop()
        table.start("--rules", "duo", "--lang", "fr")
        view = table.view()
    assert (view["round"], view["settings"]["language"]) == (2, "fr")
    assert "goes on by its own rules" in table.output
