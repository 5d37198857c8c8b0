"""Photos sent to the real program, and the pictures that come of them."""

import base64
import io
import re
import socket
import subprocess
from contextlib import closing
from html import unescape

import pytest
from PIL import Image

from companion.table import deletions
from companion.table.table import Table
from tests import coloured_cards
from tests.coloured_cards import corners, hue_of, photo
from tests.running import COMMAND, Refused, Running
from tests.table.playing import later

HUES = [0, 3, 6, 9]


@pytest.fixture
def table(tmp_path):
    """Four players, with the clue given."""
    with Running(tmp_path) as table:
        ana, *_ = table.seat("Ana", "Ben", "Mia", "Leo")
        ana.act("start", storyteller=ana.seat)
        ana.act("clue", text="Rain")
        yield table


def send(phone, data, step=None):
    step = step or phone.view()["step"]
    headers = {"Content-Type": "image/jpeg"}
    status, answer = phone.table.request(f"/api/pictures/photo?step={step}", data, phone.token, headers)
    if status >= 400:
        raise Refused(status, answer)
    return answer


def post(phone, route, **body):
    return phone.table.call(f"/api/pictures/{route}", body, phone.token)


def show(phone, hues, data=None):
    return post(phone, "show", photo=send(phone, data or photo(hues))["photo"], cards=corners(len(hues)))[
        "id"
    ]


def picture(table, set_id, slot):
    return table.call(f"/api/pictures/{set_id}/{slot}.webp?code={table.code}")


def refusal(attempt, *values, **named):
    with pytest.raises(Refused) as refused:
        attempt(*values, **named)
    return refused.value.status, refused.value.error


def shown(table):
    return table.view()["status"]["pictures"]


def embedded(html, kind):
    found = re.findall(rf'class="story-picture {kind}" src="data:image/webp;base64,([^"]+)"', html.decode())
    return [hue_of(base64.b64decode(unescape(data))) for data in found]


def command(*words):
    return subprocess.run([*COMMAND, *map(str, words)], capture_output=True, check=True).stdout


def test_pictures_are_numbered_as_sent_and_can_be_retaken_and_removed(table):
    ana, ben, *_ = table.phones
    found = send(ana, photo(HUES))
    assert (found["slots"], len(found["cards"])) == (4, 4)
    assert shown(table) == {"round": None, "last_round": None, "wanted": True}
    step = table.view()["step"]

    first = post(ana, "show", photo=found["photo"], cards=found["cards"][::-1])["id"]
    assert [hue_of(picture(table, first, slot)) for slot in (1, 2, 3, 4)] == HUES[::-1]
    assert (shown(table)["round"], table.view()["phase"], table.view()["step"]) == (first, "ballot", step)
    assert refusal(post, ana, "show", photo=found["photo"], cards=found["cards"]) == (409, "photo_gone")

    second = show(ben, HUES)
    assert hue_of(picture(table, second, 1)) == HUES[0]
    assert refusal(picture, table, first, 1) == (404, "not_found")
    assert refusal(post, ana, "remove", id=first) == (409, "stale")
    post(ana, "remove", id=second)
    assert shown(table)["round"] is None
    assert refusal(picture, table, second, 1) == (404, "not_found")


def test_only_the_cards_are_kept_for_the_table_alone_until_their_game_is_deleted(table, tmp_path):
    ana = table.phones[0]
    exif = Image.Exif()
    exif[0x010E] = "taken at 12 Warren Lane"
    exif[0x0112] = 6
    data = coloured_cards.encoded(coloured_cards.table(HUES).rotate(90, expand=True), exif=exif)
    set_id = show(ana, HUES, data)
    crop = picture(table, set_id, 2)
    assert hue_of(crop) == HUES[1] and coloured_cards.is_upright(crop)
    assert not Image.open(io.BytesIO(crop)).info.keys() & {"exif", "xmp", "icc_profile"}

    def on_disk(part):
        return any(part in path.read_bytes() for path in table.folder.rglob("*") if path.is_file())

    assert on_disk(crop[-60:]) or on_disk(crop[40:100])
    assert not on_disk(b"Warren Lane") and not on_disk(data[-60:])

    path = f"/api/pictures/{set_id}/2.webp"
    assert table.call(path, token=ana.token) == crop
    assert refusal(table.call, path) == (401, "no_pass")
    assert refusal(table.call, f"{path}?code=NOPE") == (403, "wrong_code")
    assert refusal(table.call, "/api/pictures/photo?step=2&code=TEST", data) == (403, "seat_needed")
    assert refusal(table.call, "/api/pictures/remove?code=TEST", {"id": set_id}) == (403, "seat_needed")

    game = table.play_round()["game"]
    ana.act("end")
    ana.act("rematch")
    assert shown(table) == {"round": None, "last_round": None, "wanted": False}
    restored = tmp_path.with_name(f"{tmp_path.name}-restored")
    restored.mkdir()
    command("backup", restored / "games.sqlite3", "--data-dir", table.data_dir)
    assert embedded(command("export", "--format", "html", "--data-dir", restored), "of-player") == HUES

    assert table.request(f"/history/TEST/{game}/delete", b"")[0] == 303
    assert refusal(picture, table, set_id, 2) == (404, "not_found")
    table.stop()
    with later(600), closing(Table(table.data_dir)) as stored:
        deletions.erase_due(stored)
    assert not on_disk(crop[-60:]) and not on_disk(crop[40:100])


def test_a_photo_belongs_to_the_cards_that_were_down_when_it_was_taken(table):
    ana, ben, *_ = table.phones
    step = table.view()["step"]
    thrown_away = send(ana, photo(HUES))["photo"]
    ana.act("replay")
    assert refusal(send, ana, photo(HUES)) == (409, "no_photo_now")
    ana.act("clue", text="Rain again")
    assert refusal(send, ana, photo(HUES), step) == (409, "stale")
    assert refusal(post, ana, "show", photo=thrown_away, cards=corners(4)) == (409, "stale")

    step = table.view()["step"]
    table.play_round()
    ben.act("clue", text="Snow")
    set_id = post(ana, "show", photo=send(ana, photo(HUES), step)["photo"], cards=corners(4))["id"]
    assert shown(table) == {"round": None, "last_round": set_id, "wanted": True}
    assert table.view()["phase"] == "cards"

    ana.act("undo")
    assert shown(table) == {"round": set_id, "last_round": None, "wanted": False}
    assert refusal(send, ana, photo(HUES)) == (409, "no_photo_now")


def test_what_is_no_photo_of_cards_gets_a_sentence_and_changes_nothing(table):
    ana = table.phones[0]
    for data in (b"", b"%PDF-1.7", photo(HUES, "GIF"), photo(HUES)[:200]):
        assert refusal(send, ana, data) == (400, "not_a_photo")
    huge = coloured_cards.encoded(Image.new("1", (8000, 8000)), "PNG")
    assert refusal(send, ana, huge) == (413, "photo_too_many_pixels")
    assert refusal(table.call, "/api/pictures/photo", photo(HUES), ana.token) == (400, "bad_field")

    bare = send(ana, photo([None] * 4, "PNG"))
    assert bare["cards"] == [] and "found no cards" in bare["message"]
    assert len(post(ana, "card", photo=bare["photo"], point=[200, 200])["card"]) == 4
    crossed = [[[0, 0], [90, 0], [0, 90], [90, 90]], *corners(3)]
    for cards, error in ((corners(3), "wrong_card_count"), (crossed, "bad_corners"), ([[1]], "bad_field")):
        assert refusal(post, ana, "show", photo=bare["photo"], cards=cards) == (400, error)
    assert (shown(table)["round"], table.view()["phase"]) == (None, "cards")


def upload_head(phone, length):
    return (
        f"POST /api/pictures/photo?step={phone.view()['step']} HTTP/1.1\r\nHost: table\r\n"
        f"Authorization: Bearer {phone.token}\r\nContent-Type: image/jpeg\r\nContent-Length: {length}\r\n\r\n"
    ).encode()


def test_a_round_is_played_while_uploads_hang_and_they_still_belong_to_it(table):
    ana = table.phones[0]
    data = photo(HUES)
    uploads = [socket.create_connection(("127.0.0.1", table.port), timeout=30) for _ in range(12)]
    try:
        for upload in uploads:
            upload.sendall(upload_head(ana, len(data)) + data[:-100])
        uploads[0].close()
        assert table.play_round()["round"] == 2
        uploads[1].sendall(data[-100:])
        assert uploads[1].recv(12) == b"HTTP/1.1 200"
    finally:
        for upload in uploads:
            upload.close()
    with socket.create_connection(("127.0.0.1", table.port), timeout=30) as too_long:
        too_long.sendall(upload_head(ana, 25_000_001))
        assert too_long.recv(12) == b"HTTP/1.1 413"


def test_with_no_phones_the_pictures_are_nobodys_since_no_slot_was_named(tmp_path):
    with Running(tmp_path) as table:
        for name in ("Ana", "Ben", "Mia", "Leo"):
            view = table.act("add_player", name=name)
        ana, ben, mia, leo = (player["seat"] for player in view["players"])
        table.act("start", storyteller=ana)
        step = table.act("clue", text="Rain")["step"]
        found = table.call(f"/api/pictures/photo?step={step}&code=TEST", photo(HUES))
        table.call("/api/pictures/show?code=TEST", {"photo": found["photo"], "cards": corners(4)})
        table.act("tally", voted_for={ben: [ana], mia: [ben], leo: [ben]})
        keepsake = table.call(f"/keepsake/TEST/{view['game']}")
    assert embedded(keepsake, "of-round") == HUES
    assert embedded(keepsake, "of-(?:clue|player|award)") == []


def test_in_duo_the_cards_from_the_pile_are_shown_and_are_nobodys(tmp_path):
    hues = [0, 2, 4, 6, 8, 10]
    with Running(tmp_path) as table:
        ana, ben = table.seat("Ana", "Ben")
        ana.act("configure", settings={"rules": "duo"})
        ana.act("start", storyteller=ana.seat)
        ana.act("clue", text="Rain")
        found = send(ana, photo(hues))
        assert (found["slots"], len(found["cards"])) == (6, 6)
        post(ana, "show", photo=found["photo"], cards=found["cards"])
        ana.act("ballot", cards=[3], votes=[6])
        game = ben.act("ballot", cards=[1], votes=[3])["game"]
        ana.act("end")
        keepsake = table.call(f"/keepsake/TEST/{game}")
    assert embedded(keepsake, "of-round") == [2, 6, 8, 10]
    assert sorted(embedded(keepsake, "of-player")) == [0, 4]
