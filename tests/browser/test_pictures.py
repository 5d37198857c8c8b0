"""A photo of the cards, from the camera to every screen and the keepsake."""

import base64

from PIL import Image
from playwright.sync_api import expect

from tests import coloured_cards
from tests.browser.browsers import Screen
from tests.browser.camera import take_photo
from tests.browser.phone import Phone
from tests.coloured_cards import corners, hue_of, is_upright, photo
from tests.running import wait_for

HUES = [0, 2, 4, 7, 9]
BOXES = (
    "selector => [...document.querySelectorAll(selector)].map(one => one.getBoundingClientRect().toJSON())"
)


def pictures(screen, selector, count):
    images = screen.page.locator(selector)
    expect(images).to_have_count(count)
    sources = images.evaluate_all("images => images.map(image => image.src)")
    return [base64.b64decode(source.partition(",")[2]) for source in sources]


def hues(screen, selector, count=5):
    return [hue_of(data) for data in pictures(screen, selector, count)]


def tap_card(phone, place, count=5):
    """Taps the photo where `coloured_cards` put the card at that place, counted from 0."""
    (left, top), _, (right, bottom), _ = corners(count)[place]
    shown = phone.page.locator(".whole-photo")
    scale = shown.bounding_box()["width"] / coloured_cards.table([None] * count).width
    shown.click(position={"x": (left + right) / 2 * scale, "y": (top + bottom) / 2 * scale})


def test_a_photo_reaches_the_ballots_the_table_screen_and_the_keepsake(room, browser, tmp_path):
    ana, ben, tv = room.seat("Ana"), room.seat("Ben"), room.tv()
    others = room.table.seat("Mia", "Leo", "Zoe")
    room.start()
    ana.api.act("clue", text="A long way home")
    ana.vote(cards=[4])
    ben.on("ballot")
    ben.pick(2)
    expect(ben.button("Show the cards")).to_be_visible()
    before = ben.page.evaluate(BOXES, ".slot, .lock")

    # As a camera gives it: large, lying on its side, and with a note of where it was taken.
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "12 Warren Lane"})
    sideways = coloured_cards.table(HUES).resize((3000, 2790)).rotate(90, expand=True)
    with ana.page.expect_response("**/api/pictures/photo*") as upload:
        take_photo(ana, coloured_cards.encoded(sideways, exif=exif))
    ana.sees("Do the numbers match the table?")
    found = upload.value.json()
    assert (found["width"], found["height"]) == (2048, 1905)
    ana.audit()
    ana.tap("Yes, show them")

    assert hues(ben, ".slot img") == hues(tv, ".gallery img") == hues(ana, "main .picture-strip img") == HUES
    assert all(map(is_upright, pictures(ben, ".slot img", 5)))
    assert ben.page.evaluate(BOXES, ".slot, .lock") == before
    expect(ben.slot(2)).to_contain_text("Mine")
    expect(ben.page.locator(".slot .number")).to_have_text(["1", "2", "3", "4", "5"])
    ben.audit()
    assert tv.layout_faults() == ben.layout_faults() == []

    sent = []
    ben.page.on("request", lambda request: request.url.startswith("http") and sent.append(request.url))
    ben.tap("Look closer", "Card 4")
    assert hues(ben, ".enlarged img", 1) == [HUES[3]]
    ben.tap("Close")
    assert sent == []

    for screen in (ana, ben, tv):
        screen.expects_failed_requests = True
    room.table.kill()
    room.table.start()
    for screen in (ben, tv):
        screen.page.reload()
    assert hues(ben, ".slot img") == hues(tv, ".gallery img") == HUES

    ben.pick(4)
    ben.lock()
    for phone, card in zip(others, (1, 3, 5), strict=True):
        phone.act("ballot", cards=[card], votes=[2])
    tv.on("reveal")
    assert hues(tv, ".spread img") == hues(ben, ".spread img") == HUES
    assert hues(tv, ".told img", 1) == [HUES[3]]
    tv.audit()
    assert tv.layout_faults() == ben.layout_faults() == []

    ben.api.act("clue", text="No photo of this one")
    ben.on("ballot")
    expect(ben.page.locator(".slot img")).to_have_count(0)
    room.table.play_round()
    ana.api.act("end")
    tv.skip_to_the_chart()
    for screen, kind in ((ben, ".of-clue"), (tv, ".of-award")):
        image = screen.page.locator(kind).first
        image.scroll_into_view_if_needed()
        expect(image).not_to_have_js_property("naturalWidth", 0)

    with ben.page.expect_download() as download:
        ben.page.get_by_role("link", name="Save as a keepsake").click()
    download.value.save_as(path := tmp_path / "keepsake.html")
    keepsake = Screen(browser, path.as_uri(), offline=True)
    room.screens.append(keepsake)
    assert hues(keepsake, ".told-round:has-text('A long way home') .of-clue", 1) == [HUES[3]]
    assert hues(keepsake, ".told-round:has-text('No photo') img", 0) == []
    assert hues(keepsake, ".awards li:has-text('Best bluffer') img", 1) == [HUES[1]]
    keepsake.audit()


def test_a_poor_photo_is_numbered_and_mended_by_hand(room):
    ana = room.seat("Ana")
    room.table.seat("Ben", "Mia", "Leo", "Zoe")
    room.start()
    ana.api.act("clue", text="Rain")

    take_photo(ana, b"not a picture")
    ana.sees("not a JPEG, PNG or WebP photo")
    ana.expects_failed_requests = True
    ana.page.route("**/api/pictures/photo*", lambda route: route.abort(), times=1)
    take_photo(ana, photo([None] * 5, "WEBP"), "Take another photo", "image/webp")
    ana.tap("Try again")
    ana.sees("I found no cards")
    expect(ana.button("Yes, show them")).to_be_disabled()

    take_photo(ana, photo(HUES, "PNG"), "Take another photo", "image/png")
    ana.sees("Do the numbers match the table?")
    crops = ana.page.locator("dialog .picture-card")
    crops.nth(1).click()
    ana.tap("Not a card")
    ana.sees("One card is missing")
    tap_card(ana, 1)
    expect(ana.page.locator(".marker")).to_have_text(["1", "3", "4", "5", "2"])

    place = ana.page.locator(".photo").bounding_box()
    for tapped, asked in ((4, 2), (0, 3), (1, 4), (0, 2), (3, 3), (0, 4), (2, 5)):
        tap_card(ana, tapped)
        ana.sees(f"Tap card {asked} in the photo")
        assert ana.page.locator(".photo").bounding_box() == place
    tap_card(ana, 1)

    crops.nth(2).click()
    ana.tap("Half turn")
    ana.audit()
    ana.tap("Done")
    # The fourth card's outline is dragged onto the neighbour to its left.
    crops.nth(3).click()
    for _ in range(2):
        box = ana.page.locator(".close-up").bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        ana.page.mouse.move(x, y)
        ana.page.mouse.down()
        ana.page.mouse.move(x - box["width"] * 0.27, y, steps=3)
        ana.page.mouse.up()
    ana.tap("Done", "Yes, show them")

    shown = pictures(ana, ".slot img", 5)
    assert [hue_of(data) for data in shown] == [HUES[place] for place in (4, 3, 0, 1, 1)]
    assert [is_upright(data) for data in shown] == [True, True, False, True, True]

    ana.tap("Look closer", "Remove the pictures", "Yes")
    expect(ana.page.locator(".slot img")).to_have_count(0)
    expect(ana.button("Show the cards")).to_be_visible()


def test_a_scorekeepers_pictures_go_to_nobody_in_a_round_told_without_numbers(room):
    table = room.table
    for name in ("Ana", "Ben", "Mia", "Leo", "Zoe"):
        table.act("add_player", name=name)
    table.act("start", storyteller="s1")
    table.act("clue", text="Rain")
    keeper = room.open("/join/TEST#keep", Phone)
    take_photo(keeper, photo(HUES))
    keeper.sees("Do the numbers match the table?")
    # The round is told while the numbers are still being checked.
    table.act("tally", voted_for={"s2": ["s1"], "s3": ["s2"], "s4": ["s2"], "s5": ["s2"]})
    keeper.tap("Yes, show them")
    assert hues(keeper, ".reveal .picture-strip img") == HUES
    expect(keeper.page.locator(".spread img")).to_have_count(0)


def four_with_a_clue(room, **options):
    ana, ben = room.seat("Ana", **options), room.seat("Ben", **options)
    room.table.seat("Mia", "Leo")
    room.start()
    ana.api.act("clue", text="Rain")
    return ana, ben


def test_pictures_that_change_under_a_vote_are_announced_and_can_be_renumbered_at_the_reveal(room):
    ana, ben = four_with_a_clue(room)
    take_photo(ana, photo(HUES[:4]), "From the gallery")
    ana.tap("Yes, show them")
    assert hues(ben, ".slot img", 4) == HUES[:4]
    expect(ben.page.locator(".slot img").first).to_have_css("object-fit", "contain")
    ben.pick(2, 1)
    ben.lock()
    ben.on("locked")

    ana.tap("Look closer")
    take_photo(ana, photo(HUES[1:]), "Take another photo")
    ana.tap("Yes, show them")
    ana.sees("Ben has already voted by the old pictures")
    ana.tap("Change them")
    wait_for(lambda: hues(ben, "main .picture-strip img", 4) == HUES[1:])
    ben.page.reload()
    ben.sees("Ben, the pictures have changed since you voted")
    ben.tap("Change my ballot")
    expect(ben.page.locator(".notice")).to_have_count(0)
    ben.lock()

    for phone, card in zip(room.table.phones, (1, 2, 3, 4), strict=True):
        if card != 2:
            phone.act("ballot", cards=[card], votes=[2] if card > 1 else [])
    ben.tap("Card 1", "Mend the numbers")
    for place in (3, 0, 1, 2):
        ben.page.locator(".choices button").nth(place).click()
    ben.audit()
    scores = room.scores
    ben.tap("Yes, show them")
    wait_for(lambda: hues(ana, ".spread img", 4) == [HUES[place] for place in (4, 1, 2, 3)])
    assert room.scores == scores


def test_a_photo_outlasts_a_closed_sheet_a_slip_a_join_and_a_restart(room):
    ana, ben = four_with_a_clue(room, viewport={"width": 360, "height": 640})
    with ana.page.expect_file_chooser():
        ana.tap("Show the cards")
    ana.page.reload()
    ana.sees("the photo was lost")
    ana.tap("OK")

    cards = coloured_cards.table(HUES[:4])
    tall = Image.new("RGB", (1000, 1500), cards.getpixel((0, 0)))
    tall.paste(cards)
    take_photo(ana, coloured_cards.encoded(tall))
    ana.tap("All are upside down")
    for name in ("Number them again", "Take another photo", "Yes, show them"):
        expect(ana.button(name)).to_be_in_viewport(ratio=1)
    box = ana.page.locator(".photo").bounding_box()
    ana.page.mouse.click(box["x"] + box["width"] - 9, box["y"] + box["height"] - 9)
    expect(ana.page.locator(".marker")).to_have_text(["1", "2", "3", "4"])
    ana.tap("Number them again", "Put the numbers back", "Close")
    ana.sees("Your photo is not on the screens yet")

    room.table.join("Zoe")
    ana.expects_failed_requests = ben.expects_failed_requests = True
    room.table.kill()
    room.table.start()
    ana.tap("Carry on", "Yes, show them")
    shown = pictures(ben, ".slot img", 4)
    assert [hue_of(data) for data in shown] == HUES[:4] and not any(map(is_upright, shown))
