import pytest

from companion.table.clock import Moment, PhoneClocks

NOW = Moment(wall=1.9e9, setting=0)


@pytest.mark.parametrize("theirs", [0, -1, 1e300, float("nan"), float("inf")])
def test_a_phone_that_has_lost_the_time_dates_no_game(theirs):
    clocks = PhoneClocks()
    clocks.report("ana", theirs, NOW)
    assert clocks.date(NOW) is None
