"""The words that the pages are handed. They fill their own templates, as they do for the narrator."""

from collections.abc import Iterable
from typing import Any, Protocol


class Words(Protocol):
    def __call__(self, key: str, /, **values: Any) -> Any:
        """`t("round", number=3)`. A list or a section comes back as it is."""

    def __getitem__(self, section: str, /) -> Any: ...

    def items(self) -> Iterable[tuple[str, Any]]: ...

    def list(self, items: Iterable[object]) -> str: ...

    def date(self, iso: str) -> str: ...

    @staticmethod
    def plain(text: str) -> str:
        """Players' text without the characters that would turn the rest of its line round."""
