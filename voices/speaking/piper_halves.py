"""Cuts a Piper voice in two, so that its vocoder can be run on a little of a sentence at a time.

The vocoder takes 35 MB for each second of speech that it is given. As `python -m`, this does the cutting.
"""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from math import ceil, prod
from pathlib import Path
from typing import Any

import numpy as np

_HALVES = ("frames.onnx", "vocoder.onnx")
#: In frames of 12 ms: how many are sounded at once, and how many on each side still bear on their sound.
_AT_ONCE, _CONTEXT = 80, 10
_LARGE = 10_000


class Halves:
    """Stands in for the session of the whole voice."""

    def __init__(self, frames: Any, vocoder: Any) -> None:
        self._frames, self._vocoder = frames, vocoder
        self._between = vocoder.get_inputs()[0].name

    def run(self, outputs: None, inputs: dict[str, Any]) -> list[Any]:
        [frames] = self._frames.run(None, inputs)
        count = frames.shape[2]
        sounds = []
        for start, end in pairwise(np.linspace(0, count, ceil(count / _AT_ONCE) + 1, dtype=int)):
            first = max(0, start - _CONTEXT)
            part = frames[:, :, first : end + _CONTEXT]
            [sound] = self._vocoder.run(None, {self._between: part})
            sounds.append(sound.reshape(part.shape[2], -1)[start - first : end - first].ravel())
        return [np.concatenate(sounds)]


def session_for(weights: Path, load: Callable[[Path], Any]) -> Any:
    """A voice of another build, or in a folder that cannot be written to, is run whole."""
    folder = weights.with_name(f".halves-{weights.stem}-{weights.stat().st_mtime_ns}")
    if not folder.exists():
        # In a process of its own, which takes its memory away with it.
        subprocess.run([sys.executable, "-P", "-m", __name__, weights, folder], check=False)
    # The runtime raises nothing narrower for a half that is absent, or was cut short by a power cut.
    with suppress(Exception):
        return Halves(*(load(folder / name) for name in _HALVES))
    return load(weights)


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
            half = extractor.extract_model(inputs, outputs)
            if name == _HALVES[0]:
                _narrow(half.graph)
            onnx.save(half, work / name)
        work.rename(folder)
    finally:
        shutil.rmtree(work, ignore_errors=True)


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
