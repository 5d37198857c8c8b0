"""A photo from a browser that hands out noise for a canvas's pixels."""

import base64

from marionette_driver import By

from tests.browser import test_firefox
from tests.browser.browsers import origin
from tests.coloured_cards import hue_of, photo
from tests.running import Running, wait_for

HUES = [0, 3, 6, 9]
CHOOSE = """
const bytes = Uint8Array.from(atob(arguments[0]), letter => letter.charCodeAt(0));
const chosen = new DataTransfer();
chosen.items.add(new File([bytes], "cards.jpg", {type: "image/jpeg"}));
const input = document.querySelector("input[type=file]");
input.files = chosen.files;
input.dispatchEvent(new Event("change"));
"""


def test_cards_are_found_under_firefoxs_protection_against_fingerprinting(tmp_path, monkeypatch):
    def tap(label):
        path = f'//button[not(@disabled)][not(@data-changed)][contains(., "{label}")]'
        driver.execute_script("arguments[0].click()", [driver.find_element(By.XPATH, path)])

    protected = test_firefox.PREFERENCES + 'user_pref("privacy.resistFingerprinting", true);'
    monkeypatch.setattr(test_firefox, "PREFERENCES", protected)
    with Running(tmp_path) as table, test_firefox.firefox(tmp_path / "profile") as driver:
        for name in ("Ana", "Ben", "Mia", "Leo"):
            table.act("add_player", name=name)
        table.act("start", storyteller="s1")
        table.act("clue", text="Rain")
        driver.navigate(f"{origin(table.port)}/join/TEST#keep")
        tap("From the gallery")
        driver.execute_script(CHOOSE, [base64.b64encode(photo(HUES)).decode()], sandbox=None)
        tap("Yes, show them")
        set_id = wait_for(lambda: table.view()["status"]["pictures"]["round"])
        shown = [table.call(f"/api/pictures/{set_id}/{slot}.webp?code=TEST") for slot in (1, 2, 3, 4)]
    assert [hue_of(picture) for picture in shown] == HUES
