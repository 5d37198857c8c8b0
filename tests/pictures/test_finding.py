"""Generated scenes through the real finder."""

import cv2
import numpy as np
import pytest

from benchmarks.pictures import accuracy
from benchmarks.pictures.scenes import scene
from companion.pictures.vision import decoding, finding, order
from companion.pictures.vision.geometry import CARD
from companion.pictures.vision.plane import Plane

FROM_ABOVE = Plane(np.array([1600, 1200]), np.zeros(5), 1360)


def pixels_of(made):
    return decoding.decode(made.jpeg, finding.FINE_SIDE).pixels


@pytest.fixture(scope="module")
def six():
    made = scene(1, "plain", 6)
    return pixels_of(made), made.cards


@pytest.mark.parametrize(
    ("kind", "count"), [("plain", 12), ("busy", 7), ("touching", 8), ("oblique", 6), ("crowded", 5)]
)
def test_every_card_is_found_upright_and_in_reading_order(kind, count):
    result = accuracy.judge(scene(1, kind, count))
    assert (result["found"], result["in_order"]) == (count, 1)


def test_cards_at_any_angle_around_the_board_are_found():
    assert accuracy.judge(scene(1, "scattered", 7))["found"] == 7


def test_a_table_with_only_clutter_has_no_cards():
    assert finding.find(pixels_of(scene(1, "busy", 0)), 6) == []


@pytest.mark.parametrize("shape", [(1, 1), (2, 1600), (1600, 3), (300, 400)])
def test_a_blank_or_noisy_photo_of_any_shape_has_no_cards_but_can_be_tapped(shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    for pixels in (noise, np.zeros_like(noise)):
        assert finding.find(pixels, 5) == []
    assert finding.find_at(noise, np.zeros(2), []).mean(axis=0) == pytest.approx((0, 0))


@pytest.mark.parametrize(("asked", "expected"), [(None, 6), (9, 6), (4, 4)])
def test_no_card_is_made_up_to_reach_the_count(six, asked, expected):
    pixels, cards = six
    off = accuracy.errors(finding.find(pixels, asked), cards)
    assert len(off) == expected and off.min(axis=1).max() < accuracy.TOLERANCE


def test_a_small_photo_and_a_close_up_will_do(six):
    pixels, cards = six
    small = cv2.resize(pixels, None, fx=0.3, fy=0.3, interpolation=cv2.INTER_AREA)
    assert accuracy.errors(finding.find(small, 6), cards * 0.3).min(axis=0).max() < accuracy.TOLERANCE
    (left, top), (right, bottom) = (
        cards[0].min(axis=0).astype(int) - 20,
        cards[0].max(axis=0).astype(int) + 20,
    )
    near = cv2.resize(pixels[top:bottom, left:right], None, fx=4, fy=4)
    assert accuracy.errors(finding.find(near, 1), (cards[:1] - (left, top)) * 4).item() < accuracy.TOLERANCE


@pytest.mark.parametrize("known", [0, 1, 5])
def test_a_tap_finds_the_card_under_it(six, known):
    pixels, cards = six
    tap = cards[5].mean(axis=0) + np.array([20, -30])
    assert finding.find_at(pixels, tap, list(cards[:known])) == pytest.approx(cards[5], abs=8)


def test_a_tap_on_a_card_that_cannot_be_seen_gets_the_shape_of_the_others(six):
    pixels, cards = six
    guess = finding.find_at(np.zeros_like(pixels), cards[5].mean(axis=0), list(cards[:5]))
    assert accuracy.errors(guess, cards[5:]).item() < 0.2


def test_known_cards_that_were_dragged_out_of_shape_do_not_stop_a_tap(six):
    pixels, cards = six
    crossed, flat = cards[0][[0, 2, 1, 3]], np.zeros((4, 2))
    assert finding.find_at(pixels, cards[5].mean(axis=0), [crossed, flat]) == pytest.approx(cards[5], abs=8)


@pytest.mark.parametrize("degrees", [-25, 0, 25])
def test_rows_are_read_in_order_although_they_slope(degrees):
    rows = np.array([CARD + np.array([95 * column, 135 * row]) for row in range(2) for column in range(6)])
    cards = rows @ cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2] + 500
    shuffled = np.random.default_rng(0).permutation(cards)
    assert order.reading_order(shuffled, FROM_ABOVE) == pytest.approx(cards)


def test_sideways_cards_all_face_one_way():
    cards = np.array([CARD @ cv2.getRotationMatrix2D((0, 0), turn, 1)[:, :2] + 500 for turn in (84, 95, 268)])
    turned = order.upright(cards, FROM_ABOVE)
    assert len({np.sign(card[0, 0] - card[3, 0]) for card in turned}) == 1
