"""Table tops, at one pixel a millimetre."""

import cv2
import numpy as np

from benchmarks.pictures.art import Art, noise

SIDE = 1600
_SIZE = (SIDE, SIDE)
_WOODS = ((205, 165, 115), (160, 105, 60), (85, 52, 35), (225, 200, 165), (130, 115, 100))
_PLAIN = ((238, 235, 228), (35, 35, 38), (40, 95, 65), (150, 150, 150), (130, 35, 40), (50, 70, 120))


def plain(chance: np.random.Generator) -> np.ndarray:
    if chance.random() < 0.5:
        return _wood(chance, grain=0.03)
    return _cloth(chance, np.full((SIDE, SIDE, 3), chance.choice(_PLAIN), np.float32))


def busy(chance: np.random.Generator, art: Art) -> np.ndarray:
    kind = chance.integers(5 if art.surfaces else 3)
    if kind == 0:
        return _planks(chance)
    if kind == 1:
        return _cloth(chance, _checks(chance))
    if kind == 2:
        return _cloth(chance, _flowers(chance))
    tile = art.surfaces[chance.integers(len(art.surfaces))]
    tile = cv2.resize(tile, None, fx=1.5, fy=1.5, interpolation=cv2.INTER_CUBIC)
    return np.tile(tile, (8, 8, 1))[:SIDE, :SIDE].astype(np.float32)


def _wood(chance: np.random.Generator, grain: float) -> np.ndarray:
    rings = np.sin(np.arange(SIDE, dtype=np.float32)[:, None] / 3 + 6 * noise(chance, _SIZE, (4, 24)))
    shade = 1 + grain * (rings + noise(chance, _SIZE, (30, 700)) + noise(chance, _SIZE, (5, 40)))
    return shade[..., None] * chance.choice(_WOODS).astype(np.float32)


def _planks(chance: np.random.Generator) -> np.ndarray:
    wood = _wood(chance, grain=0.08)
    width = chance.integers(60, 160)
    for top in range(0, SIDE, width):
        wood[top : top + width] *= chance.uniform(0.8, 1.15)
        wood[top : top + 2] *= 0.4
    return wood


def _checks(chance: np.random.Generator) -> np.ndarray:
    """Gingham, or with no weft, stripes."""
    bands = (np.arange(SIDE) // chance.integers(8, 50) % 2).astype(np.float32)
    dye = (bands[:, None] + bands * chance.choice((0, 1, 1)).item())[..., None] / 2
    return (1 - dye) * 232 + dye * chance.uniform(20, 190, 3).astype(np.float32)


def _flowers(chance: np.random.Generator) -> np.ndarray:
    cloth = np.full((SIDE, SIDE, 3), chance.uniform(60, 240, 3), np.uint8)
    colours = chance.uniform(20, 245, (4, 3)).tolist()
    for middle in chance.integers(0, SIDE, (900, 2)).tolist():
        petal, colour = int(chance.integers(8, 26)), colours[chance.integers(4)]
        for angle in chance.uniform(0, 180) + np.array([0, 60, 120]):
            cv2.ellipse(cloth, middle, (petal, petal // 3), angle, 0, 360, colour, -1, cv2.LINE_AA)
    return cloth.astype(np.float32)


def _cloth(chance: np.random.Generator, colours: np.ndarray) -> np.ndarray:
    weave = 0.025 * noise(chance, _SIZE, (900, 900)) + 0.02 * noise(chance, _SIZE, (9, 14))
    return colours * (1 + weave[..., None])
