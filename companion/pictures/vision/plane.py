"""The table's plane. All cards are the same rectangle on it, so a few give the shape of the rest."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from companion.pictures.vision import geometry
from companion.pictures.vision.geometry import CARD, Array

#: A camera is its tilt about x and y, the logarithm of its focal length over a phone's usual one, and a
#: stretch and a shear, which cropping a tilted photo brings. These are the usual sizes of each.
_CAMERA_SPREAD = np.array([0.6, 0.4, 0.5, 0.02, 0.015])
#: As a share of the photo's longer side.
_USUAL_FOCAL_LENGTH = 0.85
_CARD = CARD[:, 0] + 1j * CARD[:, 1]
_MOST_FITS = 8
_STEEPEST = 1.1
_TILTS = np.arange(-_STEEPEST, _STEEPEST + 0.01, 0.1)
_CAMERAS = np.array(
    [
        (x, y, zoom, 0, 0)
        for x in _TILTS
        for y in _TILTS
        for zoom in (-0.1, 0.7)
        if np.hypot(x, y) <= _STEEPEST
    ]
)


@dataclass(frozen=True)
class Plane:
    photo_size: Array
    camera: Array
    #: The camera's height, in millimetres.
    height: float

    def to_table(self, points: Array) -> Array:
        return geometry.transform(self._matrix(), points)

    def to_photo(self, points: Array) -> Array:
        return geometry.transform(np.linalg.inv(self._matrix()), points)

    def covers(self, points: Array) -> Array:
        """False near and beyond the horizon."""
        depth = self._matrix()[2]
        near: Array = points @ depth[:2] + depth[2] > 0.25
        return near

    def nearest_cards(self, quads: Array) -> Array:
        """The true card shapes that lie closest to these, each starting with a short side."""
        places = _complex(self.to_table(quads))
        centres = places.mean(axis=1, keepdims=True)
        poses = _poses(_short_side_first(places))
        cards = centres + _CARD * (np.exp(1j * np.angle(poses)))[:, None]
        return self.to_photo(np.stack([cards.real, cards.imag], axis=-1))

    def misfit(self, quads: Array) -> Array:
        """How far the corners are from a true card's, in millimetres."""
        places = _short_side_first(_complex(self.to_table(quads)))
        return _misfits(places)

    def fitted(self, quads: Array) -> "Plane":
        """Gauss-Newton, in which a quadrilateral that fits badly counts for little."""
        turned = _first_is_long(_complex(self.to_table(quads)))
        quads = np.where(turned[:, None, None], np.roll(quads, 1, axis=1), quads)
        guess = np.append(self.camera, np.log(self.height))
        nudges = np.vstack([np.zeros(6), 1e-4 * np.eye(6)])
        for _ in range(6):
            trials = guess + nudges
            errors = _errors(
                _seen_by(trials[:, :5], self.photo_size, quads) * np.exp(trials[:, 5, None, None])
            )
            errors /= np.sqrt(1 + (abs(errors[0]) ** 2).mean(axis=1) / 2)[:, None]
            rows = np.hstack([errors.reshape(7, -1).view(float), 0.6 * trials[:, :5] / _CAMERA_SPREAD])
            step = np.linalg.lstsq((rows[1:] - rows[0]).T / 1e-4, -rows[0], rcond=None)[0]
            guess += step.clip(-0.2, 0.2)
            if abs(step).max() < 0.005:
                break
        return Plane(self.photo_size, guess[:5], float(np.exp(guess[5])))

    def _matrix(self) -> Array:
        matrix: Array = _matrices(self.camera[None], self.photo_size)[0] * [[self.height], [self.height], [1]]
        return matrix


@dataclass(frozen=True)
class Proposal:
    plane: Plane
    cards: Array
    votes: float


def likely_planes(photo_size: Array, quads: Array, worth: Array, most_cards: int) -> list[Proposal]:
    """Best first: planes on which many of the quadrilaterals are cards of one size."""
    clashes = geometry.overlaps(quads, quads) > 0.2

    def members_by(votes: Array) -> list[int]:
        members: list[int] = []
        for quad in np.argsort(-votes).tolist():
            agrees = votes[quad] > 0.2 * worth[quad] and not clashes[quad, members].any()
            if agrees or not members:
                members.append(quad)
        return members[:most_cards]

    rough = [
        (votes, plane, members_by(votes)) for votes, plane in _rough_planes(photo_size, quads, worth, clashes)
    ]
    rough.sort(key=lambda entry: -entry[0][entry[2]].sum())
    proposals: dict[frozenset[int], Proposal] = {}
    tried: list[set[int]] = []
    for _, plane, members in rough:
        if len(tried) == _MOST_FITS or any(earlier.issuperset(members) for earlier in tried):
            continue
        plane = plane.fitted(quads[members])
        votes = worth * np.exp(-((plane.misfit(quads) / 4) ** 2)) * _plausibility(plane.camera)
        tried.append({*members, *members_by(votes)})
        members = members_by(votes)
        proposals[frozenset(members)] = Proposal(plane, quads[members], votes[members].sum())
    different = []
    used: set[int] = set()
    for voters, proposal in sorted(proposals.items(), key=lambda item: -item[1].votes):
        if len(used & voters) < len(voters) / 2:
            different.append(proposal)
            used |= voters
    return different


def plane_of(photo_size: Array, cards: Array) -> Plane:
    """The plane of some cards that are known."""
    return likely_planes(photo_size, cards, np.ones(len(cards)), len(cards))[0].plane


def _rough_planes(
    photo_size: Array, quads: Array, worth: Array, clashes: Array
) -> Iterator[tuple[Array, Plane]]:
    """Taking each quadrilateral for a card: the best camera of the grid, and every one's vote for it."""
    places = _short_side_first(_seen_by(_CAMERAS, photo_size, quads))
    sizes = abs(_poses(places)).clip(1e-9, None)
    fits = np.exp(-((_misfits(places / sizes[..., None]) / 3.5) ** 2)) * _plausibility(_CAMERAS)[:, None]
    fits, log_sizes = fits.astype(np.float32), np.log(sizes).astype(np.float32)
    for anchor in range(len(quads)):
        votes = (
            worth.astype(np.float32)
            * fits
            * np.exp(-(((log_sizes - log_sizes[:, anchor, None]) / 0.06) ** 2))
        )
        totals = votes[:, anchor] + votes[:, ~clashes[anchor]].sum(axis=1)
        camera = (totals * fits[:, anchor]).argmax()
        yield votes[camera], Plane(photo_size, _CAMERAS[camera], 1 / sizes[camera, anchor])


def _plausibility(cameras: Array) -> Array:
    plausibility: Array = np.exp(-0.04 * ((cameras / _CAMERA_SPREAD) ** 2).sum(axis=-1))
    return plausibility


def _matrices(cameras: Array, photo_size: Array) -> Array:
    """For each camera, from the photo to a table one unit below it."""
    focal = _USUAL_FOCAL_LENGTH * photo_size.max() * np.exp(cameras[:, 2])
    rays = np.tile(np.eye(3), (len(cameras), 1, 1))
    rays[:, 0, 0] += cameras[:, 3]
    rays[:, 1, 1] -= cameras[:, 3]
    rays[:, 0, 1] = rays[:, 1, 0] = cameras[:, 4]
    rays[:, :2, 2] = -rays[:, :2, :2] @ photo_size / 2
    rays[:, :2] /= focal[:, None, None]
    axis = np.zeros_like(rays)
    axis[:, 2, 1], axis[:, 0, 2] = cameras[:, 0], cameras[:, 1]
    axis -= axis.transpose(0, 2, 1).copy()
    turn = np.hypot(cameras[:, 0], cameras[:, 1])[:, None, None] / np.pi
    matrices: Array = (np.eye(3) + np.sinc(turn) * axis + np.sinc(turn / 2) ** 2 / 2 * axis @ axis) @ rays
    return matrices


def _seen_by(cameras: Array, photo_size: Array, quads: Array) -> Array:
    points = np.vstack([quads.reshape(-1, 2).T, np.ones(4 * len(quads))])
    xs, ys, depths = (_matrices(cameras, photo_size) @ points).transpose(1, 0, 2)
    places: Array = (xs + 1j * ys) / depths.clip(0.05, None)
    return places.reshape(len(cameras), -1, 4)


def _complex(points: Array) -> Array:
    return points[..., 0] + 1j * points[..., 1]


def _first_is_long(places: Array) -> Array:
    first, second, third, fourth = np.moveaxis(places, -1, 0)
    longer: Array = abs(second - first + third - fourth) > abs(third - second + fourth - first)
    return longer


def _short_side_first(places: Array) -> Array:
    return np.where(_first_is_long(places)[..., None], np.roll(places, 1, axis=-1), places)


def _poses(places: Array) -> Array:
    """The turn and scale, as one complex number, that bring a card closest to the four corners."""
    poses: Array = places @ _CARD.conj() / (abs(_CARD) ** 2).sum()
    return poses


def _misfits(places: Array) -> Array:
    misfits: Array = np.sqrt((abs(_errors(places)) ** 2).mean(axis=-1))
    return misfits


def _errors(places: Array) -> Array:
    poses = _poses(places)
    errors: Array = (
        places - places.mean(axis=-1, keepdims=True) - _CARD * (np.exp(1j * np.angle(poses)))[..., None]
    )
    return errors
