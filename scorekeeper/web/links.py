"""Links and QR codes that another phone can open."""

from dataclasses import dataclass
from ipaddress import IPv4Address
from typing import Any
from urllib.parse import urlsplit

import ifaddr
import segno
from flask import current_app, request, url_for
from markupsafe import Markup

# Linux and macOS give an adapter a short name, such as "docker0" or "bridge100".
_VIRTUAL_PREFIXES = (
    *("br-", "bridge", "cni", "docker", "lxc", "lxd", "podman", "vbox", "veth", "virbr"),
    *("vmenet", "vmnet", "vnic", "feth", "ipsec", "ppp", "tap", "tun", "utun", "wg", "zt"),
)
# Windows describes it, as in "Hyper-V Virtual Ethernet Adapter".
_VIRTUAL_WORDS = ("virtual", "vmware", "vpn", "tunnel", "tailscale", "zerotier", "loopback")
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class Link:
    url: str

    @property
    def qr_code(self) -> Markup:
        code = segno.make_qr(self.url, error="m")
        return Markup(code.svg_inline(light="#fff", omitsize=True, svgclass=None, lineclass=None))

    @property
    def is_for_this_machine_only(self) -> bool:
        return urlsplit(self.url).hostname in _THIS_MACHINE


def link_to(endpoint: str, **values: Any) -> Link:
    """A full link, with this machine's network address in place of "localhost" for phones."""
    site = urlsplit(request.host_url)
    needs_lan_address = site.hostname in _THIS_MACHINE and current_app.config.get("ON_THE_LAN")
    if needs_lan_address and (addresses := lan_addresses()):
        site = site._replace(netloc=f"{addresses[0]}:{site.port or 80}")
    return Link(site.geturl().rstrip("/") + url_for(endpoint, **values))


def lan_addresses() -> list[str]:
    """This machine's addresses, the likeliest for a home network first."""
    found = [
        (_is_virtual(adapter), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    found.sort(key=lambda pair: _unlikeliness(*pair))
    return [str(ip) for _virtual, ip in found if not (ip.is_loopback or ip.is_link_local)]


def _is_virtual(adapter: ifaddr.Adapter) -> bool:
    """Goes by `nice_name`, because on Windows `name` is a UUID."""
    name = adapter.nice_name.lower()
    return name.startswith(_VIRTUAL_PREFIXES) or any(word in name for word in _VIRTUAL_WORDS)


def _unlikeliness(is_virtual: bool, ip: IPv4Address) -> tuple[bool, bool, bool]:
    """Sorts real adapters first, then private addresses, then a home router's usual 192.x."""
    return is_virtual, not ip.is_private, not str(ip).startswith("192.")
