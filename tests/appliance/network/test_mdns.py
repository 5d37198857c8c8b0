import json
import subprocess
import sys

from tests.namespace import isolated

EVENING = """
import json, time, zeroconf
from companion.appliance.network.mdns import Announcer

def settle(announcer, addresses):
    announcer.update(addresses)
    time.sleep(0.3)
    while not announcer.announced:
        time.sleep(0.05)

def look_up(name):
    with zeroconf.Zeroconf(interfaces=["127.0.0.1"]) as phone:
        resolver = zeroconf.AddressResolverIPv4(name + ".")
        resolver.request(phone, 5000)
        return resolver.parsed_addresses()

first, second, lost = Announcer(8000), Announcer(8001), Announcer(8002)
lost.update(["not an address"])
settle(first, ["127.0.0.2", "127.0.0.9"])
before = look_up("dixit.local")
settle(first, ["127.0.0.3"])
after = look_up("dixit.local")
settle(second, ["127.0.0.4"])
print(json.dumps([before, after, first.name, second.name, look_up(second.name), lost.announced]))
for announcer in (first, second, lost):
    announcer.stop()
"""


def test_the_name_follows_the_address_and_a_second_companion_takes_another():
    result = subprocess.run(
        isolated(sys.executable, "-c", EVENING), capture_output=True, text=True, timeout=60
    )
    assert result.stderr == ""
    before, after, first, second, second_at, lost = json.loads(result.stdout)
    assert (before, after) == (["127.0.0.2"], ["127.0.0.3"])
    assert (first, second, second_at) == ("dixit.local", "dixit-2.local", ["127.0.0.4"])
    assert not lost
