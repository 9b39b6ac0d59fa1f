"""Addresses to hand to another phone."""

from dataclasses import dataclass
from ipaddress import IPv4Address
from typing import Any
from urllib.parse import urlsplit

import ifaddr
import segno
from flask import current_app, request, url_for
from markupsafe import Markup

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg")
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
    """On the laptop that serves, "localhost" would send a phone to itself."""
    site = urlsplit(request.host_url)
    if site.hostname in _THIS_MACHINE and current_app.config.get("ON_THE_LAN"):
        for address in lan_addresses()[:1]:
            site = site._replace(netloc=f"{address}:{site.port or 80}")
    return Link(site.geturl().rstrip("/") + url_for(endpoint, **values))


def lan_addresses() -> list[str]:
    """This machine's addresses, the likeliest for a home network first."""
    found = [
        (adapter.name.startswith(_VIRTUAL_ADAPTERS), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    found.sort(key=lambda pair: (pair[0], not pair[1].is_private, pair[1].packed[0] != 192))
    return [str(ip) for _, ip in found if not (ip.is_loopback or ip.is_link_local)]
