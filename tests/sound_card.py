"""A real sound server with one room in it: the microphone hears whatever the speaker or a test plays.

with SoundCard() as card:
    program = subprocess.Popen(command, env=os.environ | card.env)
    with card.recording() as tape:
        card.play("clue.flac")
    assert tape.samples.any()
"""

import os
import shutil
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import soundfile

from tests.needs import program

RATE = 16000


class Tape:
    """What has been in the room, as mono float32 at `RATE`. It can be read while it is recorded."""

    def __init__(self):
        self.data = bytearray()

    @property
    def samples(self):
        return np.frombuffer(bytes(self.data[: len(self.data) // 4 * 4]), np.float32)


class SoundCard:
    """`sinks` are further rooms, which a program reaches by `PULSE_SINK` and `PULSE_SOURCE`."""

    def __init__(self, sinks=()):
        self._sinks = ("room", *sinks)
        self._players = []

    def __enter__(self):
        program("pulseaudio")
        program("pacat")
        # Not pytest's folder: the path of a socket must be short.
        self._folder = Path(tempfile.mkdtemp(prefix="card-"))
        self.env = {"PULSE_SERVER": f"unix:{self._folder}/socket"}
        self.start()
        return self

    def __exit__(self, *_):
        for player in self._players:
            player.kill()
            player.wait()
        self.stop()
        shutil.rmtree(self._folder, ignore_errors=True)

    def start(self):
        """Start the server, or start it again after `stop`."""
        modules = [f"module-null-sink sink_name={sink} norewinds=1" for sink in self._sinks]
        modules.append(f"module-native-protocol-unix socket={self._folder}/socket auth-anonymous=1")
        private = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), str(self._folder))
        self._server = subprocess.Popen(
            [
                "pulseaudio",
                "-n",
                "--daemonize=no",
                "--exit-idle-time=-1",
                "--use-pid-file=no",
                "--disable-shm",
            ]
            + [word for module in modules for word in ("-L", module)],
            env=os.environ | private,
            stderr=subprocess.DEVNULL,
        )
        deadline = time.monotonic() + 20
        while subprocess.run(["pactl", "info"], env=os.environ | self.env, capture_output=True).returncode:
            assert time.monotonic() < deadline and self._server.poll() is None, "PulseAudio did not start"
            time.sleep(0.05)

    def stop(self):
        self._server.kill()
        self._server.wait()
        (self._folder / "socket").unlink(missing_ok=True)

    def unplug(self):
        """Take every room's devices away, and leave the server running."""
        subprocess.run(["pactl", "unload-module", "module-null-sink"], env=os.environ | self.env, check=True)

    def plug_in(self):
        for sink in self._sinks:
            command = ["pactl", "load-module", "module-null-sink", f"sink_name={sink}", "norewinds=1"]
            subprocess.run(command, env=os.environ | self.env, check=True, capture_output=True)

    def play(self, sound, rate=RATE, wait=True, sink="room"):
        """Play a file, or mono samples at `rate`. Returns the player's process, which may be killed."""
        if isinstance(sound, str | Path):
            sound, rate = soundfile.read(sound, dtype="float32", always_2d=True)
            sound = sound.mean(axis=1)
        with tempfile.TemporaryFile(dir=self._folder) as file:
            file.write(np.asarray(sound, np.float32).tobytes())
            file.seek(0)
            player = self.pacat("--playback", sink, rate, stdin=file)
        if wait:
            player.wait(len(sound) / rate + 20)
        return player

    @contextmanager
    def recording(self, sink="room"):
        tape = Tape()
        recorder = self.pacat("--record", f"{sink}.monitor", RATE, stdout=subprocess.PIPE)

        def copy():
            with recorder.stdout:
                while chunk := recorder.stdout.read1():
                    tape.data += chunk

        copier = threading.Thread(target=copy, daemon=True)
        copier.start()
        deadline = time.monotonic() + 10
        while not tape.data:
            assert time.monotonic() < deadline, "the room cannot be recorded"
            time.sleep(0.01)
        try:
            yield tape
            time.sleep(0.15)
        finally:
            recorder.kill()
            recorder.wait()
            copier.join()

    def pacat(self, direction, device, rate=RATE, **pipes):
        """A raw mono float32 stream to or from the server."""
        # A file is there to be read ahead, and a player that is kept waiting would leave a gap in a word.
        ahead = 500 if direction == "--playback" else 40
        form = ["--raw", "--format=float32le", "--channels=1", f"--rate={rate}", f"--latency-msec={ahead}"]
        process = subprocess.Popen(
            ["pacat", direction, f"--device={device}", *form], env=os.environ | self.env, **pipes
        )
        self._players = [*(player for player in self._players if player.poll() is None), process]
        return process
