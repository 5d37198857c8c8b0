from itertools import permutations

import pytest

from companion.appliance.network.addresses import rank


@pytest.mark.parametrize(
    "interfaces",
    [
        [("wlan0", "192.168.1.20"), ("eth0", "192.168.0.5"), ("docker0", "172.17.0.1")],
        [("eth0", "172.20.10.2"), ("virbr0", "192.168.122.1"), ("tun0", "10.8.0.2")],
        [("en0", "10.0.0.7"), ("en5", "169.254.3.4"), ("utun3", "100.101.1.2")],
        [("Intel(R) Wi-Fi 6 AX201", "10.1.1.9"), ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1")],
        [("wlan0", "10.42.0.1"), ("tailscale0", "100.64.0.9")],
        [("eth0", "192.168.1.20"), ("wlan0", "10.42.0.1"), ("docker0", "172.17.0.1")],
        [("eth0", "172.16.0.4"), ("wlan0", "10.42.0.1"), ("eth1", "169.254.3.4")],
    ],
)
def test_the_tables_own_network_comes_before_containers_and_vpns(interfaces):
    for shuffled in permutations(interfaces):
        assert rank(shuffled) == [address for _, address in interfaces]


def test_loopback_alone_is_no_network():
    assert rank([("lo", "127.0.0.1"), ("eth0", "0.0.0.0")]) == []
