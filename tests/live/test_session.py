import threading

from companion.live.session import Session, Surroundings
from companion.table.table import Table
from tests.running import wait_for
from voices.messages import Health
from voices.setup import SoundSetup


def test_the_sound_system_reports_on_while_an_action_holds_the_game(tmp_path):
    table, observed = Table(tmp_path, "TEST"), []
    session = Session(table, Surroundings(SoundSetup(microphone=None, speaker=None), observe=observed.append))
    try:
        with session.locked():
            session.start()
            wait_for(lambda: sum(isinstance(report, Health) for report in observed) == 4)
            assert not session.sound_control.settled
        wait_for(lambda: session.sound_control.settled)
    finally:
        session.stop()
        table.close()
    wait_for(lambda: not {"sound", "session"} & {thread.name for thread in threading.enumerate()})
