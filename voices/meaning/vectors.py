"""Two ways to turn sentences into unit vectors, which lie close where the sentences are alike."""

import os
import zlib
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray

Vectors = NDArray[np.float32]

_BUCKETS = 2**16
_DIMENSIONS = 1024
_BATCH = 16


class LetterGroups:
    """TF-IDF of words, pairs of words and groups of letters, hashed to a fixed size. For any language."""

    def __init__(self, samples: Sequence[str]) -> None:
        counts = np.zeros(_BUCKETS)
        for sample in samples:
            counts[_hashes(sample) % _BUCKETS] += 1
        self._rarity = np.log((1 + len(samples)) / (1 + counts)) + 1

    def __call__(self, sentences: Sequence[str]) -> Vectors:
        vectors = np.zeros((len(sentences), _DIMENSIONS), np.float32)
        for vector, sentence in zip(vectors, sentences, strict=True):
            hashes = _hashes(sentence)
            # With a sign from the hash, the groups that share a dimension cancel on average.
            signs = np.where(hashes >> 31, 1, -1)
            np.add.at(vector, hashes % _DIMENSIONS, signs * self._rarity[hashes % _BUCKETS])
        return _unit(vectors)


class SentenceModel:
    """The mean of a small transformer's outputs, such as all-MiniLM-L6-v2's."""

    def __init__(self, folder: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        options.add_session_config_entry("session.disable_prepacking", "1")
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            str(folder / "model_quantized.onnx"), options, ["CPUExecutionProvider"]
        )

    def __call__(self, sentences: Sequence[str]) -> Vectors:
        tokens = [self._tokenizer.encode(sentence).ids for sentence in sentences]
        means: dict[int, Vectors] = {}
        # Sentences of one length need no padding.
        for length in set(map(len, tokens)):
            rows = [row for row, ids in enumerate(tokens) if len(ids) == length]
            for start in range(0, len(rows), _BATCH):
                batch = rows[start : start + _BATCH]
                ids = np.array([tokens[row] for row in batch], np.int64)
                inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
                means.update(zip(batch, self._session.run(None, inputs)[0].mean(axis=1), strict=True))
        return _unit(np.array([means[row] for row in range(len(tokens))]))


def _hashes(sentence: str) -> NDArray[np.int64]:
    return np.array([zlib.crc32(group.encode()) for group in set(_groups(sentence))], np.int64)


def _groups(sentence: str) -> Iterator[str]:
    words = anyascii(sentence).replace("'", " ").split()
    yield from map(" ".join, pairwise(["^", *words, "$"]))
    for word in words:
        spaced = f" {word} "
        yield spaced
        yield from (spaced[at : at + size] for size in (3, 4) for at in range(len(spaced) - size + 1))


def _unit(vectors: Vectors) -> Vectors:
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return vectors
