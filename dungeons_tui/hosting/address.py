"""Finds the address that invites carry. Every command imports this, so it imports little."""

from __future__ import annotations

import re

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import _

ABOUT_ADDRESS = _("The name or address of this machine as your friends reach it, for their lines.")
_ADDRESS = re.compile(r"([A-Za-z0-9:][A-Za-z0-9.:-]{0,252})?")


def read_address(typed: str) -> str:
    """Read a host's name or IP address for the invites, or "" for the usual one."""
    if not _ADDRESS.fullmatch(address := typed.strip()):
        raise InvalidError(_("An address has only Latin letters, digits, dots and dashes."))
    if re.fullmatch("[^:]+:[^:]*", address):
        raise InvalidError(_("Give the address without a port."))
    return address
