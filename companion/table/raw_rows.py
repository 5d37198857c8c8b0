"""The rows of an SQLite file, read page by page as https://sqlite.org/fileformat.html describes them.

SQLite finds a row through the schema and a tree, so one bad page near the top hides thousands of good ones.
Its own `.recover` is part of its shell, which Python does not have.
"""

import struct
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import BinaryIO

Value = int | float | str | bytes | None

PAGE = 4096
_INDEX_BRANCH, _INDEX_LEAF, _TABLE_LEAF = 2, 10, 13
_MOST_IN_AN_INDEX = (PAGE - 12) * 64 // 255 - 23
_LOG_HEADER, _FRAME_HEADER = 32, 24
_MOST_ON_A_LEAF = PAGE - 35
_LEAST_ON_A_LEAF = (PAGE - 12) * 32 // 255 - 23
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}


class _Pages:
    """The file as it stands after the last whole transaction in its log."""

    def __init__(self, file: BinaryIO, log: BinaryIO | None) -> None:
        self._file = file
        self._logged: dict[int, tuple[BinaryIO, int]] = {}
        self.count = -(-file.seek(0, 2) // PAGE)
        if log is None:
            return
        salt, pending = log.read(_LOG_HEADER)[16:24], {}
        while len(frame := log.read(_FRAME_HEADER + PAGE)) == _FRAME_HEADER + PAGE and frame[8:16] == salt:
            number, count = struct.unpack_from(">II", frame)
            pending[number] = (log, log.tell() - PAGE)
            if count:
                self._logged |= pending
                self.count, pending = min(count, self.count + len(pending)), {}

    def read(self, number: int) -> bytes:
        """Empty if there is no such page, or the card cannot read it."""
        file, offset = self._logged.get(number, (self._file, (number - 1) * PAGE))
        try:
            file.seek(offset)
            return file.read(PAGE)
        except OSError:
            return b""


def rows(path: Path, log: Path | None) -> Iterator[tuple[int | None, list[Value]]]:
    """Each whole row of any table, with its row id; and each short entry of an index, with none."""
    with ExitStack() as files:
        logged = files.enter_context(log.open("rb")) if log else None
        pages = _Pages(files.enter_context(path.open("rb")), logged)
        # The first page holds only the schema.
        for number in range(2, pages.count + 1):
            page = pages.read(number)
            if len(page) < PAGE or page[0] not in (_INDEX_BRANCH, _INDEX_LEAF, _TABLE_LEAF):
                continue
            # A branch has the number of another page before its list of cells, and before each cell.
            link = 4 * (page[0] == _INDEX_BRANCH)
            cells = min(int.from_bytes(page[3:5]), (PAGE - 12) // 2)
            for start in struct.unpack_from(f">{cells}H", page, 8 + link):
                with suppress(ValueError, IndexError, struct.error):
                    yield _row(pages, page, start) if page[0] == _TABLE_LEAF else _entry(page, start + link)


def _entry(page: bytes, at: int) -> tuple[None, list[Value]]:
    size, at = _varint(page, at)
    if size > _MOST_IN_AN_INDEX:
        raise ValueError
    return None, _values(page[at : at + size])


def _row(pages: _Pages, page: bytes, at: int) -> tuple[int, list[Value]]:
    size, at = _varint(page, at)
    id, at = _varint(page, at)
    if size > pages.count * PAGE or id >= 2**63:
        raise ValueError
    here = size
    if size > _MOST_ON_A_LEAF:
        here = _LEAST_ON_A_LEAF + (size - _LEAST_ON_A_LEAF) % (PAGE - 4)
        if here > _MOST_ON_A_LEAF:
            here = _LEAST_ON_A_LEAF
    record, link = bytearray(page[at : at + here]), page[at + here : at + here + 4]
    while len(record) < size:
        more = pages.read(int.from_bytes(link))
        if not any(more[4:]):
            raise ValueError
        record += more[4:]
        link = more[:4]
    return id, _values(bytes(record[:size]))


def _values(record: bytes) -> list[Value]:
    values: list[Value] = []
    header, at = _varint(record, 0)
    start = header
    while at < header:
        kind, at = _varint(record, at)
        size = 0 if kind in _CONSTANTS else 8 if kind == 7 else _INTEGER_BYTES.get(kind, (kind - 12) // 2)
        values.append(_value(kind, record[start : start + size]))
        start += size
    if start != len(record):
        raise ValueError
    return values


def _value(kind: int, data: bytes) -> Value:
    if kind in _CONSTANTS:
        return _CONSTANTS[kind]
    if kind in _INTEGER_BYTES:
        return int.from_bytes(data, signed=True)
    if kind == 7:
        return float(struct.unpack(">d", data)[0])
    return data.decode() if kind % 2 else data


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number, and where the next thing starts."""
    number = 0
    for end in range(at, at + 8):
        number = number << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return number, end + 1
    return number << 8 | data[at + 8], at + 9
