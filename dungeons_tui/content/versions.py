"""The names of a chronicle's two versions."""

from dungeons_tui.engine.text import _

PLAYERS_VERSION = _("What the players know")
GM_VERSION = _("With the GM's secrets")
