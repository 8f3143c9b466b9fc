"""Asks the kernel for the box's address, and for the phones on its Wi-Fi. Nothing is sent."""

import fcntl
import socket
import struct
from collections.abc import Iterator
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path

ROUTES = Path("/proc/net/route")
NEIGHBOURS = Path("/proc/net/arp")

# From netdevice(7). The service may not use netlink, which the newer calls need.
_GET_FLAGS, _GET_ADDRESS, _RUNNING = 0x8913, 0x8915, 0x40
_COMPLETE = 0x2  # ATF_COM in arp(7)


def home_address() -> str | None:
    return next((str(address) for address in addresses() if is_at_home(address)), None)


def is_at_home(address: IPv4Address) -> bool:
    """Whether the address is private. The pages are unencrypted, so no other is used."""
    return not (address.is_global or address.is_loopback)


def addresses(routes: Path = ROUTES) -> Iterator[IPv4Address]:
    for name in interfaces(routes):
        try:
            (flags,) = struct.unpack_from("H", _ioctl(_GET_FLAGS, name), 16)
            if flags & _RUNNING:
                yield IPv4Address(_ioctl(_GET_ADDRESS, name)[20:24])
        except OSError:  # the interface has no address, or has just been removed
            continue


def interfaces(routes: Path = ROUTES) -> list[str]:
    """The names of the network interfaces, with the one that leads to the router first."""
    try:
        rows = [line.split() for line in routes.read_text().splitlines()[1:]]
    except OSError:
        return []
    rows.sort(key=lambda row: (int(row[7], 16) != 0, int(row[6])))  # by mask, then by metric
    return list(dict.fromkeys(row[0] for row in rows))


def has_given_address(address: str) -> bool:
    """Whether a phone has been given an address on the box's own Wi-Fi, where the box has this one.

    dnsmasq writes the kernel's entry itself as it replies, so it does not show that the phone can
    reach the box.
    """
    ours = IPv4Network(f"{address}/24", strict=False)
    rows = [line.split() for line in NEIGHBOURS.read_text().splitlines()[1:]]
    return any(IPv4Address(row[0]) in ours and int(row[2], 16) & _COMPLETE for row in rows)


def _ioctl(request: int, interface: str) -> bytes:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        return fcntl.ioctl(handle, request, struct.pack("40s", interface.encode()))
