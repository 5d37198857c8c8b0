"""Pictures for the generated cards: openly licensed ones from Debian's packages, or drawn here."""

import io
import re
import subprocess
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

#: Fantasy paintings, old masters, photographs of animals and buildings, and photographs of wood and stone.
PACKAGES = (
    "gcompris-qt-data",
    "sweethome3d",
    "wesnoth-1.16-data",
    "wesnoth-1.16-did",
    "wesnoth-1.16-httt",
    "wesnoth-1.16-trow",
)
_SURFACES = ("oldWoodenFloor", "woodenFloor", "marbleWall", "roughcast", "beigeTile")


@dataclass
class Art:
    pictures: list[np.ndarray]
    surfaces: list[np.ndarray] = field(default_factory=list)


def drawn(count: int = 24) -> Art:
    """Simple landscapes, for tests that download nothing."""
    return Art([_landscape(np.random.default_rng(seed)) for seed in range(count)])


def packaged(folder: Path, held_out: bool) -> Art:
    """Half of the pictures are for tuning, and the other half is held out for the reported figures."""
    if not (folder / "usr").exists():
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", *PACKAGES], cwd=folder, check=True)
        for package in folder.glob("*.deb"):
            subprocess.run(["dpkg-deb", "--extract", package, folder], check=True)
    pictures = [image for image in _pictures(folder / "usr/share") if min(image.size) >= 300]
    with zipfile.ZipFile(folder / "usr/share/sweethome3d/sweethome3d.jar") as jar:
        names = [name for name in jar.namelist() if "textures/" in name and Path(name).stem in _SURFACES]
        surfaces = [_pixels(Image.open(jar.open(name))) for name in sorted(names)]
    return Art([_pixels(image) for image in pictures[held_out::2]], surfaces)


def noise(chance: np.random.Generator, size: tuple[int, int], cells: tuple[int, int]) -> np.ndarray:
    """Smooth noise around 0, of that width and height, with that many bumps across and down."""
    coarse = chance.standard_normal((cells[1], cells[0]), np.float32)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)


def _pictures(share: Path) -> Iterator[Image.Image]:
    for path in sorted((share / "games/wesnoth").glob("**/story/**/*.jpg")):
        yield Image.open(io.BytesIO(path.read_bytes()))
    for name in ("details", "erase", "explore_monuments"):
        bundle = (share / f"gcompris-qt/rcc/{name}.rcc").read_bytes()
        for webp in re.finditer(rb"RIFF(....)WEBP", bundle, re.DOTALL):
            end = webp.start() + 8 + int.from_bytes(webp[1], "little")
            yield Image.open(io.BytesIO(bundle[webp.start() : end]))


def _pixels(image: Image.Image) -> np.ndarray:
    image.thumbnail((900, 900))
    return np.asarray(image.convert("RGB"))


def _landscape(chance: np.random.Generator) -> np.ndarray:
    size = (400, 600)
    sky = chance.uniform(20, 235, (2, 1, 3)).astype(np.float32)
    picture = cv2.resize(sky, size) + 8 * noise(chance, size, (6, 14))[..., None]
    moon = chance.integers(60, 300, 2).tolist()
    cv2.circle(picture, moon, int(chance.integers(25, 70)), (250, 235, 190), -1)
    ground = chance.uniform(40, 200, 3)
    for level in (330, 420, 510):
        ridge = level + 30 * noise(chance, (size[0], 1), (4, 1))
        ground = ground * 0.8 + chance.uniform(-15, 15, 3)
        picture[np.arange(size[1])[:, None] > ridge] = ground
        for x in chance.integers(0, size[0], 2):
            tree = np.array([(-22, 10), (0, -90), (22, 10)]) + np.array([x, ridge[0, x]])
            cv2.fillPoly(picture, [tree.astype(np.int32)], (ground * 0.6).tolist())
    picture += 4 * noise(chance, size, (100, 150))[..., None]
    return picture.clip(0, 255).astype(np.uint8)
