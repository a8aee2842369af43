"""Which of a laptop's addresses goes into the QR code. The adapters are made up."""

from itertools import permutations

import pytest

from app.web.network import Adapter, by_likelihood

REAL = [
    Adapter("en0", "10.0.1.23"),
    Adapter("en0", "172.20.10.2", "255.255.255.240"),  # an iPhone's hotspot
    Adapter("Wi-Fi", "10.20.30.40"),
    Adapter("Wi-Fi 2", "192.168.43.17"),
    Adapter("wlp2s0", "100.70.1.9"),
    Adapter("en7", "203.0.114.9"),  # a campus that hands out public addresses
    Adapter("イーサネット", "172.16.4.8"),
    Adapter("ローカル エリア接続* 10", "192.168.137.1"),  # the laptop's own hotspot
]
VIRTUAL = [
    Adapter("bridge100", "192.168.64.1"),
    Adapter("Ethernet 2", "192.168.56.1"),
    Adapter("イーサネット 3", "192.168.59.3", "255.255.255.0", "0A-00-27-00-00-0C"),
    Adapter("vEthernet (Default Switch)", "192.168.176.1"),
    Adapter("VMware Network Adapter VMnet8", "192.168.80.1"),
    Adapter("vnic0", "10.211.55.2"),
    Adapter("virbr0", "192.168.122.1"),
    Adapter("mpqemubr0", "10.93.4.1"),
    Adapter("utun4", "192.168.255.6"),
    Adapter("OpenVPN TAP-Windows6", "192.168.200.6"),
    Adapter("office", "192.168.77.5", "255.255.255.255"),  # WireGuard takes its file's name
]


@pytest.mark.parametrize("real", REAL, ids=lambda each: each.address)
def test_a_real_network_comes_before_every_virtual_one(real):
    assert by_likelihood([*VIRTUAL, real])[0] == real


@pytest.mark.parametrize(
    "expected",
    [
        [Adapter("Wi-Fi", "10.1.2.3"), Adapter("Ethernet", "192.168.10.5")],
        [Adapter("vEthernet (External)", "10.1.2.3"), Adapter("vEthernet (WSL)", "192.168.32.1")],
        [Adapter("eth0", "192.168.0.1"), Adapter("docker0", "172.17.0.1"), Adapter("wlan0", "169.254.1.2")],
    ],
)
def test_close_calls_do_not_depend_on_the_order_given(expected):
    assert all(by_likelihood(order) == expected for order in permutations(expected))
