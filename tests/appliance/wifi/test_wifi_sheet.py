"""Choosing the house's Wi-Fi on a phone, in a real browser, with a mock NetworkManager."""

import re

from playwright.sync_api import expect

from tests.appliance.house import ENTERPRISE, House, router
from tests.browser.room import Room
from tests.running import Running, wait_for

NAME = "<img src=x> {name} & Zoë"


def only_posts(route):
    if route.request.method == "POST":
        route.continue_()
    else:
        route.abort()


def test_a_guest_moves_it_to_the_houses_wifi_at_the_second_try_and_then_forgets_it(browser, tmp_path):
    with House() as house:
        neighbours = (router("W" * 32, "a secret", strength=20), router("Office", flags=ENTERPRISE))
        house.has(router(NAME, "open sesame", strength=90), *neighbours)
        house.install_hotspot()
        house.scan()
        with Running(tmp_path, "--appliance", env=house.env) as table, Room(browser, table) as room:
            table.until(lambda view: view["status"]["invitation"]["wifi"])
            house.activate(house.hotspot)
            guest = room.phone(viewport={"width": 320, "height": 640})
            guest.expects_failed_requests = True
            guest.tap("Move to the house's Wi-Fi")
            guest.sees("You can play here on “Dixit”")
            guest.audit()

            guest.tap(NAME)
            guest.field("Password").fill("short")
            guest.tap("Connect")
            guest.sees("8 to 63 characters")
            guest.field("Password").fill("a wrong guess")
            guest.field("Show the password").check()
            expect(guest.field("Password")).to_have_attribute("type", "text")
            expect(guest.field("Password")).to_have_value("a wrong guess")
            guest.audit()
            # The hotspot goes away, as far as this page can tell.
            guest.page.route("**/api/wifi*", only_posts)
            guest.tap("Connect")
            guest.sees(f"Put this phone on “{NAME}” too.")
            guest.page.unroute("**/api/wifi*")
            guest.sees(f"That was not the password for “{NAME}”.")

            guest.tap(NAME)
            expect(guest.field("Password")).to_have_value("")
            guest.field("Password").fill("open sesame")
            guest.tap("Connect")
            guest.sees(f"The companion is on “{NAME}”.")
            assert house.on == NAME and "sesame" not in guest.page.evaluate("JSON.stringify(localStorage)")

            guest.tap(re.compile("^Forget"), "Yes")
            wait_for(lambda: house.on == "Dixit")
            assert house.profiles == []


def test_on_an_open_network_no_password_is_taken_and_the_hotspot_is_offered(browser, tmp_path):
    with House() as house:
        house.has(router("Café"), router("Home", "open sesame"))
        house.install_hotspot()
        house.scan()
        house.activate(house.remember("Café", ""))
        with Running(tmp_path, "--appliance", env=house.env) as table, Room(browser, table) as room:
            table.until(lambda view: view["status"]["invitation"]["wifi"] == "joined")
            asked = {"do": "join", "name": "Home", "password": "open sesame"}
            assert table.request(f"/api/wifi?code={table.code}", asked)[1]["error"] == "wifi_exposed"
            guest = room.phone(viewport={"width": 320, "height": 640})
            guest.join_as(table.join("Ana"))
            guest.tap("Menu", "Wi-Fi", "Home")
            guest.sees("“Café” is open")
            expect(guest.page.locator("input[name=password]")).to_have_count(0)
            guest.audit()
            guest.tap("Move to “Dixit”")
            guest.sees("You can play here on “Dixit”")
            guest.tap("Home")
            expect(guest.field("Password")).to_be_visible()
