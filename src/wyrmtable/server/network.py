"""Listening, and finding the address at which others can reach this machine."""

import errno
import socket
from ipaddress import IPv4Address, ip_address

import ifaddr

from wyrmtable.errors import Illegal, Malformed

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "hyper-v", "virtualbox")


def listen(host: str, port: int) -> socket.socket:
    try:
        # IPv4 first: "localhost" names both kinds, and more programs try 127.0.0.1.
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    except (OSError, UnicodeError):
        raise Malformed(f"“{host}” is not an address. Use 127.0.0.1, or 0.0.0.0 to let others in.") from None
    both = family == socket.AF_INET6 and address[0] == "::" and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server(address, family=family, backlog=2048, dualstack_ipv6=both)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Illegal(
                f"Port {port} is already in use, perhaps by another Wyrmtable. "
                "Stop that program, or choose another port with --port."
            ) from None
        reasons = {
            errno.EACCES: "this user may not use that port",
            errno.EADDRNOTAVAIL: "that is not one of this machine’s addresses",
        }
        reason = reasons.get(error.errno or 0, error.strerror)
        raise Illegal(f"Cannot listen on {host}, port {port}: {reason}.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def local_url(host: str, port: int) -> str:
    """Where a browser on this machine finds a server that is bound to `host`."""
    return _url("127.0.0.1" if ip_address(host).is_unspecified else host, port)


def shared_url(host: str, port: int) -> str | None:
    """Where other devices find it, if they can."""
    address = ip_address(host)
    if address.is_loopback:
        return None
    found = lan_address() if address.is_unspecified else host
    return None if found is None else _url(found, port)


def lan_address() -> str | None:
    """The likeliest home-network address, from the list of adapters alone: nothing is sent to find it."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if isinstance(ip.ip, str):
                address = IPv4Address(ip.ip)
                if not (address.is_loopback or address.is_link_local):
                    virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
                    ranked.append((virtual, not ip.ip.startswith("192.168."), not address.is_private, ip.ip))
    return min(ranked)[-1] if ranked else None


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
