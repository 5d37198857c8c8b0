from playwright.sync_api import expect


def test_with_no_voice_the_table_screen_turns_the_finales_pages_and_phones_have_it_in_writing(room):
    ana, tv = room.seat("Ana"), room.tv()
    room.table.seat("Ben", "Mia", "Theo")
    room.start(target=7)
    tv.on("clue")
    tv.page.clock.install()
    for clue in ("<b>Rain</b>", "The moon"):
        room.table.play_round(clue=clue)
    tv.tap("Show the ending")
    slide = tv.page.locator(".finale li")
    expect(slide).to_contain_text("Ben led from the first round to the last.")
    expect(slide.locator(".chart")).to_be_visible()
    assert tv.layout_faults() == []
    tv.page.clock.fast_forward(4000)
    expect(slide).to_contain_text("The clue of the night: “<b>Rain</b>”, from Ana.")
    tv.audit()
    tv.tap("Show the ending")
    tv.sees("The race")
    expect(ana.page.locator(".moments li")).to_have_count(7)

    past = room.open("/keepsake/TEST/1")
    past.sees("Victory for Ben")
    past.page.get_by_role("link", name="Past games").click()
    past.sees("Regulars")
