"""The narrator asks for a seat only while a phone does."""


def test_a_request_that_is_withdrawn_before_its_turn_is_never_announced(evening):
    evening.begin("Ana", "Ben", "Mia")
    evening.act("Ana", "clue", text="the moon")
    request = {"seat": evening.seat_of("Ben"), "key": "another phone"}
    assert evening.backend.reclaim(request) is None
    evening.backend.reclaim(request | {"cancel": True})
    assert "Another phone" not in evening.said()
    evening.backend.reclaim(request)
    assert "Another phone asks for Ben's seat." in evening.said()
