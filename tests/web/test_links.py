"""Which of this machine's addresses a QR code names."""

import ifaddr
import pytest

from scorekeeper.web.links import lan_addresses

UUID = "{846EE342-7039-11DE-9D20-806E6F6E6963}"
ON_WINDOWS = [
    "Hyper-V Virtual Ethernet Adapter",
    "VirtualBox Host-Only Ethernet Adapter",
    "VMware Virtual Ethernet Adapter for VMnet8",
    "Microsoft Wi-Fi Direct Virtual Adapter #2",
    "TAP-Windows Adapter V9",
    "WireGuard Tunnel",
]
ELSEWHERE = ["bridge100", "vmenet0", "utun3", "docker0", "virbr0", "vboxnet0", "tailscale0"]


def adapter(name, nice_name, address):
    return ifaddr.Adapter(name, nice_name, [ifaddr.IP(address, 24, nice_name)])


@pytest.mark.parametrize("real", ["Intel(R) Wi-Fi 6 AX201 160MHz", "en0", "wlan0", "br0"])
def test_a_real_adapter_comes_before_virtual_ones_with_likelier_addresses(monkeypatch, real):
    adapters = [
        *(adapter(UUID, name, "192.168.56.1") for name in ON_WINDOWS),
        *(adapter(name, name, "192.168.64.1") for name in ELSEWHERE),
        adapter(UUID, real, "10.0.0.7"),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert lan_addresses()[0] == "10.0.0.7"


def test_a_virtual_adapter_is_named_when_it_is_the_only_way_in(monkeypatch):
    adapters = [adapter("lo", "lo", "127.0.0.1"), adapter(UUID, ON_WINDOWS[0], "192.168.1.9")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert lan_addresses() == ["192.168.1.9"]
