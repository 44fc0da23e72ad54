"""Chat at a table stands outside the game: it has its own dice, needs no turn and survives undo."""

from __future__ import annotations

import secrets
from typing import Literal

from attrs import frozen

from dungeons_tui.engine.dice.notation import roll_expression
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.records import Tone
from dungeons_tui.engine.text import Localized, Text, _, join

LONGEST = 400

Kind = Literal["chat", "speech", "whisper", "roll", "ping", "notice"]

_TONES: dict[Kind, Tone] = {
    "speech": "magic",
    "whisper": "magic",
    "roll": "gold",
    "notice": "quiet",
}


@frozen
class ChatMessage:
    kind: Kind
    after: int  # the journal's entry that it follows
    speaker: Localized
    text: Localized
    heard_by: tuple[str, ...] = ()  # people; with none, everybody
    listener: Localized = Localized()  # noqa: RUF009
    place: str = ""  # of a ping, in the game's own terms
    spot: str = ""
    author: str = ""  # whose share of the stored talk it takes

    @property
    def tone(self) -> Tone:
        return _TONES.get(self.kind, "good")

    def tell(self) -> Text:
        name, text = self.speaker, self.text
        told: dict[Kind, Text] = {
            "chat": join(("[", name, "] ", text), ""),
            "speech": _("{who}: “{text}”", who=name, text=text),
            "whisper": join(("[", name, " → ", self.listener, "] ", text), ""),
            "roll": _("{name} rolls {dice}", name=name, dice=text),
            "ping": _("{name} points at {spot}.", name=name, spot=text),
        }
        return told.get(self.kind, text)


@frozen
class ChatLog:
    remark: tuple[ChatMessage, ...] = ()


def rolled(expression: str) -> str:
    return str(roll_expression(expression, Dice(secrets.token_hex(16))))
