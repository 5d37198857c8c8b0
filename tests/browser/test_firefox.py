"""Debian's Firefox, through Marionette: Playwright can drive only a Firefox of its own."""

import subprocess
from contextlib import contextmanager

from marionette_driver import By
from marionette_driver.marionette import Marionette

from tests.browser.browsers import origin
from tests.needs import program
from tests.running import Running, wait_for

PREFERENCES = """
user_pref("marionette.port", 0);
user_pref("network.dns.forceResolve", "127.0.0.1");
user_pref("network.proxy.type", 0);
user_pref("network.trr.mode", 5);
user_pref("dom.security.https_first", false);
"""


@contextmanager
def firefox(profile):
    profile.mkdir()
    (profile / "user.js").write_text(PREFERENCES)
    command = [program("firefox-esr", "firefox"), "--headless", "--marionette", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port = profile / "MarionetteActivePort"
            driver = Marionette("127.0.0.1", int(wait_for(lambda: port.exists() and port.read_text(), 90)))
            driver.start_session()
            driver.timeout.implicit = 20
            yield driver
            driver.delete_session()
        finally:
            process.terminate()


def test_a_game_in_firefox(tmp_path):
    def find(path):
        return driver.find_element(By.XPATH, path)

    def tap(*labels):
        for label in labels:
            # A button takes no tap for a moment after it has changed.
            find(f'//button[not(@disabled or @data-changed)][contains(., "{label}")]').click()

    def sees(text):
        wait_for(lambda: text in driver.execute_script("return document.body.innerText"), what=text)

    with Running(tmp_path) as table, firefox(tmp_path / "profile") as driver:
        driver.navigate(f"{origin(table.port)}/join/TEST")
        find("//input[@name='name']").send_keys("Zoë")
        tap("Join the game")
        sees("Around the table")
        ben, mia, theo = table.seat("Ben", "Mia", "Theo")
        ben.act("configure", settings={"target": 6})
        tap("Start the game", "It's me")
        find("//input[@placeholder='Type the clue']").send_keys("Rain")
        tap("Send", "Card 1", "Lock in")
        sees("Your ballot is in")
        for phone, card, vote in ((ben, 2, 1), (mia, 3, 4), (theo, 4, 3)):
            phone.act("ballot", cards=[card], votes=[vote])
        sees("Zoë's card was 1")

        ben.act("clue", text="Snow")
        for phone, card, votes in ((ben, 1, []), (mia, 3, [4]), (theo, 4, [3])):
            phone.act("ballot", cards=[card], votes=votes)
        sees("Snow")
        tap("Card 2")
        driver.refresh()
        sees("Which card is Ben's?")
        tap("Card 1", "Mine 2, voting 1")
        sees("Zoë and Ben win!")
        driver.navigate(f"{origin(table.port)}/table/TEST")
        sees("The race")
        assert [player["score"] for player in table.view()["players"]] == [6, 6, 2, 2]
