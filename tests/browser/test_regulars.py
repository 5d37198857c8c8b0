"""The joining screen, for those who have played here before."""


def test_a_game_put_away_by_mistake_is_taken_up_and_a_namesake_is_someone_new(room):
    ana, *_ = room.table.seat("Ana", "Ben", "Mia", "Leo")
    room.start()
    room.table.play_round()
    ana.act("new_game")
    phone = room.phone()
    phone.expects_failed_requests = True
    phone.tap("Take it up again")
    phone.page.wait_for_selector("main[data-phase=clue]")
    phone.tap("Ben")
    phone.sees_round(2)
    room.table.adopt("Ben", phone.token()).act("new_game")
    phone.field("Your name").fill("Mia")
    phone.page.get_by_label("I'm not the Mia").check()
    phone.audit()
    phone.tap("Join the game")
    phone.on("lobby")
    regular = room.phone()
    regular.expects_failed_requests = True
    regular.tap("Mia")
    regular.sees("Another Mia is at the table")
    regular.join("Mia B")
    assert [one["name"] for one in room.table.call("/api/regulars?code=TEST")["regulars"]] == [
        "Ana",
        "Ben",
        "Leo",
    ]
