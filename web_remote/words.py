"""The words that the pages are handed."""

from typing import Any

Words = Any
