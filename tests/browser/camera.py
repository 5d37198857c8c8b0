"""Taking a photo of the cards, as a phone's camera would."""

from pathlib import Path


def take_photo(phone, data, button="Show the cards", kind="image/jpeg"):
    with phone.page.expect_file_chooser() as camera:
        phone.tap(button)
    assert camera.value.element.get_attribute("capture") == (None if "gallery" in button else "environment")
    camera.value.set_files({"name": "photo", "mimeType": kind, "buffer": data})


def show_five_cards(browser, phone):
    """For the screenshots: five drawn cards, of which the fourth is a long way home."""
    with browser.new_page(viewport={"width": 2000, "height": 1500}) as page:
        page.goto(Path(__file__).with_name("five_cards.svg").as_uri())
        photo = page.screenshot(type="jpeg", quality=92)
    take_photo(phone, photo)
    phone.tap("Yes, show them")
    phone.page.locator("main img.picture").nth(4).wait_for()
