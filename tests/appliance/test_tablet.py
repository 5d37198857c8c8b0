"""The table screen as a loudspeaker, with Chromium made to behave as iOS does."""

from tests.browser.room import Room
from tests.running import Running

_LIKE_IOS = """() => {
    navigator.audioSession = {type: "auto"};
    window.AudioContext = class extends AudioContext {
        constructor() { super(); window.sound = this; window.mayResume = true; }
        resume() { return window.mayResume ? super.resume() : Promise.reject(new Error("needs a tap")); }
    };
}"""
_UNLOCK = "document.dispatchEvent(new Event('visibilitychange'))"


def test_a_tablet_speaks_again_after_a_lock_or_else_asks_for_a_tap(browser, tmp_path):
    with Running(tmp_path, "--voice", "system") as table, Room(browser, table) as room:

        def becomes(loudspeaker):
            table.until(lambda view: view["status"]["screen_speaker"] == loudspeaker)

        tv = room.tv()
        # A line may end before the page has fetched it.
        tv.expects_failed_requests = True
        tv.page.evaluate(_LIKE_IOS)
        tv.tap("Use this screen as the loudspeaker")
        becomes(True)
        assert tv.page.evaluate("navigator.audioSession.type") == "playback"

        tv.page.evaluate("mayResume = false; sound.suspend()")
        becomes(False)
        tv.page.evaluate(f"mayResume = true; {_UNLOCK}")
        becomes(True)

        tv.page.evaluate("mayResume = false; sound.suspend()")
        becomes(False)
        tv.page.evaluate(_UNLOCK)
        tv.tap("Use this screen as the loudspeaker")
        becomes(True)
