"""Reads a model's weights from `model.bin`, which is in CTranslate2's format."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

_TYPES = ("float32", "int8", "int16", "int32", "float16")
_NEWEST_VERSION = 6
_ROWS_AT_ONCE = 256


@dataclass(frozen=True)
class _Place:
    offset: int
    shape: tuple[int, ...]
    type: str


class Weights:
    """Raises `ValueError`, `IndexError` or `struct.error` for a file that is not whole."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._places: dict[str, _Place] = {}
        self._known_scales: dict[str, NDArray[np.float32]] = {}
        self._row = lru_cache(maxsize=512)(self._read_row)
        with path.open("rb") as file:
            if _number(file, "I") > _NEWEST_VERSION or _text(file) != "WhisperSpec":
                raise ValueError("it is not a Whisper model in a known format")
            _number(file, "I")
            for _ in range(_number(file, "I")):
                name = _text(file)
                self._places[name] = _skip_variable(file)
            for _ in range(_number(file, "I")):
                alias = _text(file)
                name = _text(file)
                self._places[alias] = self._places[name]
                if f"{name}_scale" in self:
                    self._places[f"{alias}_scale"] = self._places[f"{name}_scale"]

    def __contains__(self, name: str) -> bool:
        return name in self._places

    def shape(self, name: str) -> tuple[int, ...]:
        return self._places[name].shape

    def floats(self, name: str, rows: NDArray[np.intp] | slice = slice(None)) -> NDArray[np.float32]:
        values = self._stored(name)[rows].astype(np.float32)
        if f"{name}_scale" in self:
            values /= self._stored(f"{name}_scale")[rows].reshape(-1, *[1] * (values.ndim - 1))
        return values

    def rows(self, name: str, rows: Sequence[int]) -> NDArray[np.float32]:
        """A few rows of a large matrix, read without mapping it into memory."""
        return np.array([self._row(name, row) for row in rows])

    def _read_row(self, name: str, row: int) -> NDArray[np.float32]:
        place = self._places[name]
        offset = place.offset + row * place.shape[1] * np.dtype(place.type).itemsize
        values = np.fromfile(self._path, place.type, place.shape[1], offset=offset).astype(np.float32)
        return values / self._scales(name)[row] if f"{name}_scale" in self else values

    def quantised(self, name: str) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
        """A matrix in bytes, and what one step is worth in each row."""
        if self._places[name].type == "int8":
            return self._stored(name), np.reciprocal(self.floats(f"{name}_scale"))
        values = self.floats(name)
        steps = np.abs(values).max(axis=1).clip(min=1e-9) / 127
        return np.round(values / steps[:, None]).astype(np.int8), np.asarray(steps, np.float32)

    def _scales(self, name: str) -> NDArray[np.float32]:
        if name not in self._known_scales:
            self._known_scales[name] = self.floats(f"{name}_scale")
        return self._known_scales[name]

    def _stored(self, name: str) -> NDArray[Any]:
        place = self._places[name]
        return np.asarray(np.memmap(self._path, place.type, "r", place.offset, place.shape))


def in_half_bytes(
    matrix: NDArray[np.int8], steps: NDArray[np.float32], block: int
) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
    """Each block of a row as levels from 0 to 15, two to a byte, and what a step from level 8 is worth."""
    blocks = matrix.reshape(len(matrix), -1, block)
    halves = np.empty((*blocks.shape[:2], block // 2), np.uint8)
    scales = np.empty(blocks.shape[:2], np.float32)
    for start in range(0, len(matrix), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        values = blocks[rows].astype(np.float32)
        largest = np.take_along_axis(values, np.abs(values).argmax(axis=2)[..., None], axis=2)
        signed = np.rint(values * -8 / np.where(largest, largest, 1)).clip(-8, 7)
        scales[rows] = (values * signed).sum(axis=2) / (signed**2).sum(axis=2).clip(min=1)
        levels = (signed + 8).astype(np.uint8)
        halves[rows] = levels[..., ::2] | levels[..., 1::2] << 4
    return halves, scales * steps[:, None]


def _skip_variable(file: BinaryIO) -> _Place:
    shape = tuple(_number(file, "I") for _ in range(_number(file, "B")))
    type = _TYPES[_number(file, "B")]
    size = _number(file, "I")
    return _Place(file.seek(size, 1) - size, shape, type)


def _number(file: BinaryIO, kind: str) -> int:
    return int(struct.unpack(f"<{kind}", file.read(struct.calcsize(kind)))[0])


def _text(file: BinaryIO) -> str:
    return file.read(_number(file, "H"))[:-1].decode()
