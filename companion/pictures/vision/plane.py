"""The table's plane. All cards are the same rectangle on it, so a few give the shape of the rest."""

from dataclasses import dataclass

import numpy as np

from companion.pictures.vision import geometry
from companion.pictures.vision.geometry import CARD, Array
from companion.pictures.vision.pyramid import SIDE

#: A camera is its tilt about x and y, the logarithm of its focal length over a phone's usual one, and a
#: stretch and a shear, which cropping a tilted photo brings. These are the usual sizes of each.
_CAMERA_SPREAD = np.array([0.6, 0.4, 0.5, 0.02, 0.015])
_USUAL_FOCAL_LENGTH = 0.85 * SIDE
_CARD = CARD[:, 0] + 1j * CARD[:, 1]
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
        cards = centres + _CARD * (poses / abs(poses))[:, None]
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
        return Plane(self.photo_size, guess[:5], float(np.exp(guess[5])))

    def _matrix(self) -> Array:
        matrix: Array = _matrices(self.camera[None], self.photo_size)[0] * [[self.height], [self.height], [1]]
        return matrix


def likely_planes(
    photo_size: Array, quads: Array, worth: Array, most_cards: int
) -> list[tuple[Plane, Array]]:
    """Best first: planes on which many of the quadrilaterals are cards of one size, with those cards."""
    places = _short_side_first(_seen_by(_CAMERAS, photo_size, quads))
    sizes = abs(_poses(places))
    misfits = _misfits(places / sizes[..., None])
    fits = np.exp(-((misfits / 3.5) ** 2)).astype(np.float32)
    plausible = np.exp(-0.06 * ((_CAMERAS / _CAMERA_SPREAD) ** 2).sum(axis=1))
    log_sizes = np.log(sizes).astype(np.float32)
    clashes = geometry.overlaps(quads, quads) > 0.2
    ranked = []
    for anchor in range(len(quads)):
        votes = worth * fits * np.exp(-(((log_sizes - log_sizes[:, anchor, None]) / 0.06) ** 2))
        totals = votes[:, anchor] + votes[:, ~clashes[anchor]].sum(axis=1)
        camera = int((totals * fits[:, anchor] * plausible).argmax())
        members = [anchor]
        for other in np.argsort(-votes[camera]).tolist():
            if len(members) == most_cards:
                break
            if votes[camera, other] > 0.25 * worth[other] and not clashes[other, members].any():
                members.append(other)
        plane = Plane(photo_size, _CAMERAS[camera], 1 / sizes[camera, anchor])
        ranked.append((votes[camera, members].sum() * plausible[camera], plane, members))
    ranked.sort(key=lambda entry: -entry[0])
    planes, used = [], set[int]()
    for _, plane, members in ranked:
        if len(used.intersection(members)) < len(members) / 2:
            planes.append((plane, quads[members]))
            used.update(members)
    return planes


def plane_of(photo_size: Array, cards: Array) -> Plane:
    """The plane of some cards that are known."""
    plane, members = likely_planes(photo_size, cards, np.ones(len(cards)), len(cards))[0]
    return plane.fitted(members)


def _matrices(cameras: Array, photo_size: Array) -> Array:
    """For each camera, from the photo to a table one unit below it."""
    focal = _USUAL_FOCAL_LENGTH * np.exp(cameras[:, 2])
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
    errors: Array = places - places.mean(axis=-1, keepdims=True) - _CARD * (poses / abs(poses))[..., None]
    return errors
