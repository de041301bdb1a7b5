"""Where this machine can be reached. It is found from its interfaces, and nothing is ever sent."""

import ipaddress
import socket
import time
from functools import lru_cache

import ifaddr

LOOPBACK = "127.0.0.1"


def addresses() -> list[str]:
    """Those that a phone might reach, the likeliest first."""
    return _addresses(int(time.monotonic()))


@lru_cache(1)
def _addresses(second: int) -> list[str]:
    """`second` only makes the cached answer lapse."""
    assigned = [entry.ip for adapter in ifaddr.get_adapters() for entry in adapter.ips if isinstance(entry.ip, str)]
    usable = [address for address in map(ipaddress.ip_address, assigned) if not address.is_loopback]
    usable.sort(key=lambda address: (address.is_link_local, not str(address).startswith("192.168.")))
    return [str(address) for address in usable]


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def is_our_own(host: str) -> bool:
    name = socket.gethostname().lower()
    return is_loopback(host) or host in (name, f"{name.partition('.')[0]}.local") or host in addresses()
