"""Files of every kind through the real photo process, and through `see`."""

import io
import json
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import ExifTags, Image, ImageOps

from benchmarks.pictures.scenes import scene
from companion.cli.main import main
from companion.pictures import messages, photos
from companion.pictures.messages import PhotoError
from companion.pictures.vision import decoding

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
WHOLE = ((0, 0), (400, 0), (400, 600), (0, 600))


def quartered():
    return Image.fromarray(np.uint8([[RED, GREEN], [BLUE, WHITE]])).resize(
        (400, 600), Image.Resampling.NEAREST
    )


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def exif(**tags):
    data = Image.Exif()
    data.update({ExifTags.Base[name]: value for name, value in tags.items()})
    return data


def claiming(kind, width, height):
    """A small file whose header gives that size."""
    file = bytearray(saved(quartered(), kind))
    if kind == "PNG":
        file[16:24] = struct.pack(">II", width, height)
        file[29:33] = struct.pack(">I", zlib.crc32(file[12:29]))
    else:
        frame = file.index(b"\xff\xc0")
        file[frame + 5 : frame + 9] = struct.pack(">HH", height, width)
    return bytes(file)


def fault(call, *arguments):
    with pytest.raises(PhotoError) as caught:
        call(*arguments)
    return caught.value.code, caught.value.limit


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_format_is_read_upright_in_every_orientation(kind, orientation):
    file = saved(quartered(), kind, exif=exif(Orientation=orientation))
    expected = ImageOps.exif_transpose(Image.open(io.BytesIO(file)))
    photo = decoding.decode(file, 150)
    assert (photo.width, photo.height) == ((600, 400) if orientation > 4 else (400, 600))
    assert photo.pixels[20, 20].tolist() == pytest.approx(expected.getpixel((80, 80)), abs=10)
    assert photo.pixels[20, -20].tolist() == pytest.approx(expected.getpixel((photo.width - 80, 80)), abs=10)


@pytest.mark.parametrize(
    ("kind", "mode"), [("JPEG", "L"), ("JPEG", "CMYK"), ("PNG", "P"), ("PNG", "LA"), ("WEBP", "RGBA")]
)
def test_any_kind_of_colour_is_read(kind, mode):
    file = saved(Image.new("RGB", (40, 30), (102, 102, 102)).convert(mode), kind)
    assert decoding.decode(file, 100).pixels[5, 5].tolist() == pytest.approx((102, 102, 102), abs=3)


def test_sixteen_bits_are_scaled_and_not_clipped():
    file = saved(Image.fromarray(np.full((30, 40), 102 * 256, np.uint16)), "PNG")
    assert decoding.decode(file, 100).pixels[5, 5].tolist() == [102] * 3


def test_a_phones_jpeg_with_a_second_picture_inside_is_read():
    file = saved(quartered(), "MPO", save_all=True, append_images=[Image.new("RGB", (40, 60))])
    assert decoding.decode(file, 600).pixels[5, 5].tolist() == pytest.approx(RED, abs=10)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_broken_exif_does_not_spoil_a_good_picture(kind):
    file = saved(quartered(), kind, exif=b"Exif\0\0nonsense")
    assert decoding.decode(file, 600).pixels[5, 5].tolist() == pytest.approx(RED, abs=10)


@pytest.mark.filterwarnings("ignore:::PIL.TiffImagePlugin")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_damaged_file_is_read_or_refused_but_never_crashes(kind):
    whole = saved(quartered().resize((40, 60)), kind, exif=exif(Orientation=6, Make="phone", XResolution=72))
    assert fault(decoding.decode, whole[: len(whole) // 2], 100) == ("not_a_photo", None)
    chance, outcomes = np.random.default_rng(0), set()
    for _ in range(400):
        damaged = np.frombuffer(whole, np.uint8).copy()
        damaged[chance.integers(len(whole), size=2)] = chance.integers(256, size=2)
        try:
            outcomes.add(decoding.decode(damaged.tobytes(), 100).pixels.shape[2])
        except PhotoError as error:
            outcomes.add(error.code)
    assert {3, "not_a_photo"} <= outcomes <= {3, "not_a_photo", "photo_too_many_pixels"}


def test_a_jpeg_with_no_end_marker_is_read_unless_rows_are_missing():
    whole = saved(quartered(), "JPEG")
    trailer = b"\xff\xd8\xff\xd8SEFT"
    assert decoding.decode(whole[:-2] + trailer, 600).pixels[-5, 5].tolist() == pytest.approx(BLUE, abs=10)
    assert fault(decoding.decode, whole[: len(whole) // 2] + trailer, 600) == ("not_a_photo", None)


def test_photos_as_phones_save_them(shared):
    folder = shared / "photos"
    assert len(photos.find((folder / "no_end_marker.jpg").read_bytes()).cards) == 5
    assert fault(photos.find, (folder / "photo.heic").read_bytes()) == ("heic_photo", None)
    wide = (folder / "display_p3.jpg").read_bytes()
    [first] = photos.crop(wide, [((60, 90), (260, 90), (260, 390), (60, 390))])
    colour = np.median(np.asarray(Image.open(io.BytesIO(first.large))), (0, 1))
    assert colour.tolist() == pytest.approx((230, 30, 30), abs=5)


def test_other_files_are_refused():
    for file in (b"", b"<svg/>", saved(quartered(), "GIF"), saved(quartered(), "TIFF")):
        assert fault(decoding.decode, file, 100) == ("not_a_photo", None)


def test_a_photo_past_a_limit_is_refused_with_that_limit():
    assert fault(photos.find, bytes(messages.MOST_BYTES + 1)) == ("photo_too_large", 25)
    assert fault(photos.find, claiming("PNG", 50_000, 50_000)) == ("photo_too_many_pixels", 26)
    assert fault(photos.find, claiming("JPEG", 12_000, 10_001)) == ("photo_too_many_pixels", 120)


@pytest.mark.parametrize(("kind", "options"), [("PNG", {"compress_level": 1}), ("WEBP", {"method": 0})])
@pytest.mark.slow
def test_a_photo_at_the_limit_fits_under_the_cap_on_memory(kind, options):
    file = saved(Image.new("RGBA", (6500, 4000), "#80402080"), kind, exif=exif(Orientation=6), **options)
    assert photos.find(file) == messages.Found(4000, 6500, [])


def test_a_crop_is_upright_and_carries_no_metadata():
    file = saved(quartered(), "JPEG", exif=exif(Make="phone"), icc_profile=b"phone", comment="phone")
    straight, turned = photos.crop(file, [WHOLE, WHOLE[2:] + WHOLE[:2]])
    for crop, colour in ((straight, RED), (turned, WHITE)):
        for webp, size in ((crop.large, (400, 600)), (crop.small, (160, 240))):
            image = Image.open(io.BytesIO(webp))
            assert (image.format, image.size) == ("WEBP", size) and b"phone" not in webp
            assert image.getpixel((20, 20)) == pytest.approx(colour, abs=12)


@pytest.mark.slow
def test_the_busiest_pictures_still_fit_a_rounds_budget():
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (600, 400, 3), np.uint8))
    crops = photos.crop(saved(noise, "PNG"), [WHOLE] * 12)
    assert sum(len(crop.large) for crop in crops) <= 280_000
    assert max(len(crop.small) for crop in crops) <= 6_000


@pytest.mark.parametrize("corners", [WHOLE[::-1], ((0, 0),) * 4, ((float("nan"), 0), *WHOLE[1:])])
def test_corners_that_make_no_card_are_refused(corners):
    assert fault(photos.crop, saved(quartered(), "JPEG"), [corners]) == ("bad_corners", None)


def test_a_process_that_runs_out_of_time_is_a_plain_fault(monkeypatch):
    monkeypatch.setattr(messages, "MOST_SECONDS", 0.001)
    assert fault(photos.find, saved(quartered(), "JPEG")) == ("photo_failed", None)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_the_photo_process_can_neither_write_a_file_nor_pass_its_cap(tmp_path):
    confined = "from companion.pictures.vision.__main__ import _confine; _confine(); "
    for attempt, error in (
        (f"open({str(tmp_path / 'photo')!r}, 'wb', 0).write(b'x')", "File too large"),
        (f"bytearray({messages.MOST_MEMORY})", "MemoryError"),
    ):
        assert (
            error
            in subprocess.run(
                [sys.executable, "-c", confined + attempt], capture_output=True, text=True
            ).stderr
        )


def test_the_game_itself_never_loads_opencv():
    check = "import sys, companion.cli.commands.play, companion.cli.commands.see; print('cv2' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "False"


@pytest.mark.slow
def test_see_prints_a_line_for_each_file_and_goes_on_past_bad_ones(tmp_path):
    made = scene(2, "plain", 5)
    image = Image.open(io.BytesIO(made.jpeg))
    lying = image.resize((image.width * 2, image.height * 2)).transpose(Image.Transpose.ROTATE_90)
    files = {
        "notes.txt": b"no picture",
        "cards.jpg": saved(lying, "JPEG", exif=exif(Orientation=6)),
        "bare.png": saved(Image.new("RGB", (400, 300), "tan"), "PNG"),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    paths = [str(tmp_path / name) for name in (*files, "missing.jpg")]
    result = CliRunner().invoke(main, ["see", "--cards", "5", *paths])
    notes, cards, bare, missing = lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == 1 and [line["file"] for line in lines] == paths
    assert np.array(cards["cards"]) == pytest.approx(made.cards * 2, abs=15)
    assert "JPEG, PNG or WebP" in notes["error"] and "No such file" in missing["error"]
    assert bare["cards"] == [] and "error" not in bare and "No cards" in result.stderr


def test_corners_far_outside_the_photo_are_refused():
    huge = tuple((x * 1e6, y * 1e6) for x, y in WHOLE)
    assert fault(photos.crop, saved(quartered(), "JPEG"), [huge]) == ("bad_corners", None)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_a_crash_of_the_photo_process_leaves_no_photo_in_a_core_dump():
    check = (
        "from companion.pictures.vision.__main__ import _confine; _confine(); "
        "import resource; print(resource.getrlimit(resource.RLIMIT_CORE))"
    )
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "(0, 0)"
