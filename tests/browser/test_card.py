"""The card for the lid of the box."""

import re

from click.testing import CliRunner
from playwright.sync_api import expect

from companion.cli.commands.card import card as card_command
from companion.languages import words
from companion.languages.catalogue import languages
from tests.browser.browsers import scanned
from tests.running import Running
from web_remote.pages import card
from web_remote.protocol import Invitation


def test_any_phone_prints_a_card_for_the_lid_with_the_wifi_on_it(room):
    lid = room.open("/card/TEST", device_scale_factor=2)
    for sentence in ("What's the score?", "score the round in one sentence", "On Android"):
        lid.sees(sentence)
    expect(lid.page.locator(".sayings li")).to_have_count(12)
    lid.audit()
    lid.expects_failed_requests = True
    lid.field("Name of the network").fill("Gran's; <Wi-Fi>")
    lid.field("Password").fill("short")
    lid.tap("Put it on the card")
    expect(lid.page.get_by_role("alert")).to_contain_text("a password 8 to 64")
    for part in (lid.page.get_by_role("alert"), lid.field("Password")):
        expect(part).to_be_in_viewport(ratio=1)
    lid.field("Password").fill("open:sesame")
    lid.tap("Put it on the card")
    lid.sees("First, join the Wi-Fi")
    lid.page.emulate_media(media="print")
    assert sorted(scanned(lid.page.screenshot(full_page=True))) == [
        r"WIFI:T:WPA;S:Gran's\; <Wi-Fi>;P:open\:sesame;;",
        f"{room.table.url}/join/TEST",
    ]


def test_the_fullest_card_is_one_page_on_a4_and_letter_in_every_language(browser):
    invitation = Invitation(
        "KLRS", "http://192.168.178.100:8000/join/KLRS", "http://dixit.local:8000/join/KLRS"
    )
    margin = dict.fromkeys(("top", "right", "bottom", "left"), "20mm")
    pages = {}
    with browser.new_page() as page:
        for language in languages():
            page.set_content(
                card.render(
                    invitation, words.page_words(language), language, card.WifiLogin("W" * 32, "W" * 63)
                )
            )
            for paper in ("A4", "Letter"):
                pages[language, paper] = len(
                    re.findall(rb"/Type /Page\b", page.pdf(format=paper, margin=margin))
                )
    assert pages == dict.fromkeys(pages, 1)


def test_the_card_is_in_the_language_that_the_table_remembers(tmp_path):
    with Running(tmp_path) as table:
        table.act("configure", settings={"language": "fr"})

    def written(*options):
        arguments = ["--data-dir", str(table.data_dir), "--address", "192.0.2.7", "-o", "-", *options]
        return CliRunner(env={"XDG_CONFIG_HOME": str(tmp_path)}).invoke(card_command, arguments).output

    assert "Scannez pour jouer" in written()
    assert "Scan to join" in written("--lang", "en")
