"""The log odds that an outline is a card's, as a weighted sum of a few cues.

The weights are round numbers, guided by a logistic regression on the benchmark's tuning scenes.
"""

import numpy as np

from companion.pictures.vision import colours, geometry
from companion.pictures.vision.colours import TableColours
from companion.pictures.vision.geometry import Array
from companion.pictures.vision.plane import Plane
from companion.pictures.vision.pyramid import Pyramid

_SEED = {
    "weakest": 4,
    "covered": 9,
    "corners": 4.5,
    "unlike": 3,
    "goes_on": -3.5,
    "blank": -5,
    "rim": -2.3,
    "outside": 4,
    "tiny": -3,
    "one": -16,
}
_CARD = {
    "covered": 15,
    "corners": 4,
    "unlike": 2,
    "goes_on": -6.5,
    "blank": -7,
    "rim": -2.5,
    "outside": 3,
    "misfit": -1.3,
    "tiny": -8,
    "one": -13.2,
}


def seed_odds(pyramid: Pyramid, quads: Array, profiles: Array, table: TableColours) -> Array:
    """Before the plane is known."""
    return _weighted(_cues(pyramid, quads, profiles, table), _SEED)


def card_odds(pyramid: Pyramid, quads: Array, profiles: Array, table: TableColours, plane: Plane) -> Array:
    return _weighted(_cues(pyramid, quads, profiles, table) | {"misfit": plane.misfit(quads)}, _CARD)


def _cues(pyramid: Pyramid, quads: Array, profiles: Array, table: TableColours) -> dict[str, Array]:
    ends = np.hstack([profiles[..., :6].mean(axis=2), profiles[..., -6:].mean(axis=2)])
    return {
        "weakest": profiles.mean(axis=2).min(axis=1),
        # How much of the outline shows at all, however faintly.
        "covered": (profiles / 0.3).clip(0, 1).mean(axis=(1, 2)),
        # Chance lines seldom run right into all four corners.
        "corners": np.sort(ends)[:, :3].mean(axis=1),
        "unlike": colours.unlike_surroundings(pyramid, quads),
        "goes_on": colours.like_one_side(pyramid, quads) ** 3,
        "blank": colours.blankness(pyramid, quads),
        "rim": table.likeness(quads, colours.RIM).max(axis=1),
        "outside": table.likeness(quads, colours.JUST_OUTSIDE).mean(axis=1),
        "tiny": ((90 - np.sqrt(geometry.area(quads))) / 30).clip(0, None),
        "one": np.ones(len(quads)),
    }


def _weighted(cues: dict[str, Array], weights: dict[str, float]) -> Array:
    total: Array = np.sum([weight * cues[name] for name, weight in weights.items()], axis=0)
    return total
