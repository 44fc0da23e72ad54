"""Says who may sit where. Tokens are secrets, so they are kept apart from the save."""

from __future__ import annotations

import secrets
from pathlib import Path
from typing import Literal

import tomli_w
from attrs import evolve, field, frozen

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.content.codec import PLAIN
from dungeons_tui.content.files import damaged
from dungeons_tui.content.loader import read_record
from dungeons_tui.engine.refusals import invariant_problems
from dungeons_tui.profile.settings import CHOICES, Settings
from dungeons_tui.storage.atomic_write import replace_file, writing
from dungeons_tui.storage.identity import table_folder

GM, WATCH, OPEN = "gm", "watch", "open"  # the seats that every table has
TOKEN_BYTES = 16
SHARED = (WATCH, OPEN)  # invites that several people may use at once
USUAL_PORT, USUAL_WEB_PORT = 2222, 8022


def new_token() -> str:
    return secrets.token_hex(TOKEN_BYTES)


def new_mark() -> str:
    """Make a mark that tells one holder of a seat from another. It is no secret."""
    return secrets.token_hex(6)


def person_in(seat: str, mark: str) -> str:
    """Tell whom a whisper is addressed to. No seat's name has a tab in it."""
    return f"{seat}\t{mark}"


@frozen
class Invite:
    role: Literal["gm", "player", "watch", "open"]
    token: str = field(factory=new_token, repr=False)
    heroes: tuple[int, ...] = ()
    settings: Settings | None = None  # once its holder has changed any
    rolls_itself: bool = False
    bot: bool = False
    hints: tuple[str, ...] = ()  # those given so far
    holder: str = ""  # a mark, from the seat's second holder on
    reissued: bool = False  # so the holder changes as soon as the seat is empty
    # For a character that others have played: the journal's last entry before this holder had it.
    taken_over: tuple[tuple[int, int], ...] = ()


@frozen
class GuestList:
    seats: dict[str, Invite] = field(factory=dict)  # a player's is named after their first hero
    leader: str = ""  # by the GM's choice
    paused: bool = False
    port: int = USUAL_PORT
    address: str = ""  # the name by which friends reach this machine
    web_port: int = USUAL_WEB_PORT

    def seat_for(self, token: str) -> str | None:
        """Check an invite's token, and return the seat that it opens, if any."""
        given = token.lower().encode(errors="replace")  # phones capitalise a first letter
        found = [  # every token is compared, each in constant time
            name
            for name, invite in self.seats.items()
            if secrets.compare_digest(given, invite.token.lower().encode())
        ]
        return found[0] if found else None


def write_private(path: Path, record: object) -> None:
    write_private_text(path, tomli_w.dumps(PLAIN.write(record)))


def write_private_text(path: Path, text: str) -> None:
    with writing(path):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
    replace_file(path, text.encode(), private=True)


def read_guest_list(path: Path) -> GuestList:
    guests = read_record(path, GuestList)
    tokens = [invite.token for invite in guests.seats.values()]
    for name, invite in guests.seats.items():
        settings = invite.settings or Settings()
        holds = {
            "token": len(invite.token) >= 2 * TOKEN_BYTES and tokens.count(invite.token) == 1,
            "role": invite.role == (name if name in (GM, WATCH, OPEN) else "player"),
            "settings": all(getattr(settings, key) in known for key, known in CHOICES.items()),
            "port": 0 < guests.port < 65536,
            "web_port": 0 < guests.web_port < 65536,
        }
        for problem in invariant_problems(holds, name):
            raise damaged(path, problem)
    return guests


def keep_address(campaign: Campaign, address: str) -> None:
    """Set the address in the invites of a table that is not open yet."""
    file = table_folder(campaign) / "invites.toml"
    write_private(file, evolve(read_guest_list(file), address=address))
