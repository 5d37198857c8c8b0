"""Cuts a Piper voice in two, so that its vocoder can be run on a little of a sentence at a time.

So a sentence can begin before its end is made. The vocoder also takes 35 MB for each second of speech that it
is given. As `python -m`, this does the cutting.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import pairwise
from math import ceil, prod
from pathlib import Path
from typing import Any

import numpy as np

from voices.speaking.samples import Samples

_HALVES = ("text.onnx", "vocoder.onnx")
#: In frames of 12 ms: how many are sounded at once, and how many on each side still bear on their sound.
_AT_ONCE, _CONTEXT = 28, 10
#: The rest of a sentence may be made this much more slowly than its start, and still not fall behind.
_ALLOWANCE = 1.5
_LARGE = 10_000


def sounds_of(frames: Samples, vocoder: Any, rate: int) -> Iterator[Samples]:
    """The first is held back until the others can follow it with no gap."""
    [between] = vocoder.get_inputs()
    count = frames.shape[1]
    spans = list(pairwise(np.linspace(0, count, ceil(count / _AT_ONCE) + 1, dtype=int)))
    held, has_begun = np.zeros(0, np.float32), False
    for done, (start, end) in enumerate(spans, 1):
        first, began = max(0, start - _CONTEXT), time.monotonic()
        part = frames[None, :, first : end + _CONTEXT]
        [wide] = vocoder.run(None, {between.name: part})
        sound = wide.reshape(part.shape[2], -1)[start - first : end - first].ravel()
        held = np.concatenate([held, sound])
        each = _ALLOWANCE * (time.monotonic() - began) * rate
        needed = each + (len(spans) - done - 1) * max(each - len(sound), 0)
        if has_begun or done == len(spans) or len(held) >= needed:
            yield held
            held, has_begun = held[:0], True


def sessions_for(weights: Path, load: Callable[[Path], Any]) -> tuple[Any, Any | None]:
    """A voice of another build, or in a folder that cannot be written to, is whole, and has no vocoder."""
    folder = weights.with_name(f".halves-{weights.stem}-{weights.stat().st_mtime_ns}")
    if not (folder / _HALVES[0]).exists():
        shutil.rmtree(folder, ignore_errors=True)
        # In a process of its own, which takes its memory away with it.
        subprocess.run([sys.executable, "-P", "-m", __name__, weights, folder], check=False)
    # The runtime raises nothing narrower for a half that is absent, or was cut short by a power cut.
    with suppress(Exception):
        return load(folder / _HALVES[0]), load(folder / _HALVES[1])
    return load(weights), None


def _cut(weights: Path, folder: Path) -> None:
    import onnx.utils

    work = Path(tempfile.mkdtemp(prefix=".", dir=folder.parent))
    try:
        work.chmod(0o755)
        model = onnx.load(weights)
        graph = model.graph
        [between] = [node.input[0] for node in graph.node if "dec.conv_pre.weight" in node.input]
        graph.value_info.append(onnx.helper.make_tensor_value_info(between, onnx.TensorProto.FLOAT, None))
        ends = [value.name for value in graph.input], [between], [graph.output[0].name]
        extractor = onnx.utils.Extractor(model)
        for name, (inputs, outputs) in zip(_HALVES, pairwise(ends), strict=True):
            onnx.save(extractor.extract_model(inputs, outputs), work / name)
        _simplify(work / _HALVES[0])
        half = onnx.load(work / _HALVES[0])
        _narrow(half.graph)
        onnx.save(half, work / _HALVES[0])
        work.rename(folder)
    finally:
        shutil.rmtree(work, ignore_errors=True)


def _simplify(path: Path) -> None:
    """Most of its nodes only work out constants, and each costs memory and time."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(path)
    onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])


def _narrow(graph: Any) -> None:
    """Keep the large weights in 16 bits, to be widened only while they are in use."""
    from onnx import TensorProto, helper, numpy_helper

    for tensor in graph.initializer:
        if tensor.data_type == TensorProto.FLOAT and prod(tensor.dims) > _LARGE:
            wide, narrow = tensor.name, f"{tensor.name}.narrow"
            tensor.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(tensor).astype(np.float16), narrow))
            graph.node.insert(0, helper.make_node("Cast", [narrow], [wide], to=TensorProto.FLOAT))


if __name__ == "__main__":
    with suppress(Exception):
        _cut(*map(Path, sys.argv[1:]))
