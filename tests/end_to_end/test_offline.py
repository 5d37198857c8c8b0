import os
import re
import subprocess

from tests.namespace import isolated
from tests.running import COMMAND
from tests.voices.rig import installed

SENDS = "connect,sendto,sendmsg,sendmmsg"
WRITES = "creat,open,openat"


def test_a_whole_game_attempts_no_outside_connection_and_writes_no_sound(tmp_path):
    """Without CI in the environment, and with a new home: either can switch a library's telemetry off."""
    (home := tmp_path / "home").mkdir()
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "PYTHONDONTWRITEBYTECODE": "1"}
    # A store of its own, so that the machine is timed under the trace too.
    (models := tmp_path / "models").mkdir()
    for model in installed("whisper-base").parent.glob("[!.]*"):
        (models / model.name).symlink_to(model)
    environment |= {"DIXIT_MODELS": str(models), "LANG": "C.UTF-8"}
    trace = [
        "strace",
        "-f",
        "--seccomp-bpf",
        "-qq",
        "-e",
        f"trace={SENDS},{WRITES}",
        "-o",
        tmp_path / "trace",
    ]
    demo = [*COMMAND, "demo", "--speaker", "none", "--seed", "2", "--data-dir", tmp_path / "data"]
    result = subprocess.run(
        isolated(*trace, *demo), env=environment, capture_output=True, text=True, timeout=600
    )

    assert result.returncode == 0, result.stderr
    assert "[voice] piper-" in result.stdout and "Winner: " in result.stdout
    heard, said = map(int, re.search(r"recognised from speech: (\d+) of (\d+)", result.stdout).groups())
    assert heard == said
    calls = (tmp_path / "trace").read_text()
    assert set(re.findall(r'(?:inet_addr\(|inet_pton\(AF_INET6, )"([^"]+)"', calls)) == {"127.0.0.1"}
    assert "htons(53)" not in calls
    written = set(re.findall(r'"(/[^"]+)", [A-Z_|]*O_CREAT', calls))
    besides_the_game = {path for path in written if not path.startswith((f"{tmp_path}/data/games.", "/dev/"))}
    assert besides_the_game == {str(models / ".effort.json")}
