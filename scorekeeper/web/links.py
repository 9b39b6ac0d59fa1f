"""Links and QR codes that another phone can open."""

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
    """A full link, with this machine's network address in place of "localhost" for phones."""
    site = urlsplit(request.host_url)
    needs_lan_address = site.hostname in _THIS_MACHINE and current_app.config.get("ON_THE_LAN")
    if needs_lan_address and (addresses := lan_addresses()):
        site = site._replace(netloc=f"{addresses[0]}:{site.port or 80}")
    return Link(site.geturl().rstrip("/") + url_for(endpoint, **values))


def lan_addresses() -> list[str]:
    """This machine's addresses, the likeliest for a home network first."""
    found = [
        (adapter.name.startswith(_VIRTUAL_ADAPTERS), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    found.sort(key=lambda pair: _unlikeliness(*pair))
    return [str(ip) for _is_virtual, ip in found if not (ip.is_loopback or ip.is_link_local)]


def _unlikeliness(is_virtual: bool, ip: IPv4Address) -> tuple[bool, bool, bool]:
    """Sorts real adapters first, then private addresses, then a home router's usual 192.x."""
    return is_virtual, not ip.is_private, not str(ip).startswith("192.")
