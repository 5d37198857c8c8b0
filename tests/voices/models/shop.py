"""A download server on loopback that can misbehave, and small stand-ins for models."""

import hashlib
import io
import threading
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random

from voices.models.catalogue import File, Model

VOSK = {"am/final.mdl": Random(0).randbytes(400_000), "conf/mfcc.conf": b"--sample-frequency=16000"}
WHISPER = {"model.bin": b"weights", "config.json": b"{}", "tokenizer.json": b"{}"}
MEANING = {"model_quantized.onnx": b"weights", "tokenizer.json": b"{}"}
PIPER_SETTINGS = b"""{"audio": {"sample_rate": 22050}, "espeak": {"voice": "fr"},
"num_symbols": 256, "num_speakers": 1, "phoneme_id_map": {"a": [14]}}"""


def piper(voice):
    return {f"{voice}.onnx": b"weights", f"{voice}.onnx.json": PIPER_SETTINGS}


def zipped(files, inside="vosk-model-small-en-us-0.15/", compression=zipfile.ZIP_STORED):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", compression) as opened:
        for name, content in files.items():
            opened.writestr(inside + name if isinstance(name, str) else name, content)
    return archive.getvalue()


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


class Shop(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Counter)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.stock = {}
        #: The path and first byte of each request.
        self.asked = []
        #: The offsets at which the next replies break off.
        self.breaks = []
        self.resumes = True

    def offer(self, name, files):
        """The catalogue's entry for a model that is now in stock."""
        kind, _, language = name.partition("-")
        files = {f"{name}.zip": zipped(files)} if kind == "vosk" else files
        self.stock |= {f"/{name}/{file}": content for file, content in files.items()}
        downloads = [File(file, (f"{self.url}/{name}/{file}",), _digest(file, files[file])) for file in files]
        return Model(name, kind, "" if kind == "whisper" else language[:2], 1, tuple(downloads))


def _digest(name, content):
    return None if name.endswith(".onnx.json") else f"sha256:{hashlib.sha256(content).hexdigest()}"


class _Counter(BaseHTTPRequestHandler):
    def do_GET(self):
        shop = self.server
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if shop.resumes else 0
        shop.asked.append((self.path, start))
        content = shop.stock.get(self.path)
        if content is None or start >= len(content):
            self.send_error(404 if content is None else 416)
            return
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(content) - start))
        self.end_headers()
        self.wfile.write(content[start : shop.breaks.pop(0) if shop.breaks else None])

    def log_message(self, *_):
        pass


@contextmanager
def open_shop():
    with Shop() as shop:
        shop.handle_error = lambda *_: None
        threading.Thread(target=shop.serve_forever, args=(0.01,), daemon=True).start()
        yield shop
        shop.shutdown()
