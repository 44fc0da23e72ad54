"""Shows the settings. Each change shows at once, and is kept."""

from __future__ import annotations

from functools import partial

from dungeons_tui.content.language import LANGUAGES
from dungeons_tui.engine.text import Text, _
from dungeons_tui.profile.settings import CHOICES
from dungeons_tui.ui import keys
from dungeons_tui.ui.art import FIGURES, figure_of
from dungeons_tui.ui.base_app import BaseApp
from dungeons_tui.ui.portraits import line_up
from dungeons_tui.ui.toolkit.browser import Browser
from dungeons_tui.ui.toolkit.lines import bar, prose
from dungeons_tui.ui.toolkit.menu import Row, Rows, checkbox, option_value
from dungeons_tui.ui.toolkit.pane import Panel

_SETTINGS: dict[str, tuple[Text, Text]] = {
    "language": (
        _("Language"),
        _(
            "It can be changed at any moment, with {key} too. The whole log is retold in it.",
            key=keys.LANGUAGE.name,
        ),
    ),
    "theme": (_("Theme"), _("Torchlight for a dark terminal, parchment for a light one.")),
    "ascii": (_("ASCII signs only"), _("For fonts that lack frames, blocks or arrows.")),
    "pace": (
        _("Animation"),
        _("How fast rolls, blows and moves are played out. Any key finishes them at once."),
    ),
    "hints": (
        _("Hints"),
        _("A line on each rule when it first matters. Switching them on again starts afresh."),
    ),
    "forecasts": (
        _("Forecasts"),
        _("Before a fight or a trip, the chance to win it and to lose a hero, above the log."),
    ),
    "warn_of_death": (
        _("Warn of deadly rolls"),
        _("Ask before a roll that nobody has to make, if it could kill."),
    ),
}
_TALL = 30  # lines, beyond which the sample has a picture
_SAMPLE_FIGURES = ("mage", "rogue", "warrior")
_VALUES: dict[str, Text] = {
    "auto": _("system"),
    "dark": _("torchlight"),
    "light": _("parchment"),
    "normal": _("normal"),
    "quick": _("quick"),
    "off": _("none at all"),
    **LANGUAGES,
}


class Settings(Browser):
    app: BaseApp
    KEYS = (keys.CHOOSE, keys.MOVE, keys.LESS, keys.MORE, keys.BACK)
    RUNS_ON = True
    HEADING = _("Settings")
    ABOUT = _("Settings apply at once, and hold for every campaign.")

    def rows(self) -> Rows:
        rows = []
        for name, (label, about) in _SETTINGS.items():
            value = getattr(self.app.settings, name)
            is_switch = isinstance(value, bool)
            shown = checkbox(value) if is_switch else option_value(self.app.say(_VALUES[value]))
            rows.append(Row(name, label, None, shown, about, adjust=partial(self._turn, name)))
        about = _("Put any shortcut on another key.")
        return [*rows, Row("keys", _("Keys"), self._open_keys, about=about)]

    async def _open_keys(self) -> None:
        from dungeons_tui.ui.screens.settings.key_bindings import KeyBindings

        await self.open(KeyBindings())

    def _turn(self, name: str, step: int) -> None:
        choices = CHOICES[name]
        at = choices.index(getattr(self.app.settings, name))
        self.app.change_settings(**{name: choices[(at + step) % len(choices)]})

    def explain(self, row: Row, width: int, height: int) -> Panel:
        panel, say = super().explain(row, width, height), self.app.say
        sample = [[("▸ ★ ", "title"), *bar(hp, 8, 8), (f" {hp}/8", "plain")] for hp in (8, 4, 1)]
        tones = ((_("success"), "good"), (_("death"), "bad"), (_("spell"), "magic"))
        words = [(say(word) + "  ", tone) for word, tone in tones]
        lines = [*panel.lines, [], *prose(say(_("A sample:")), width, "quiet"), *sample, words]
        if height > _TALL:
            figures = [figure_of(FIGURES, name) for name in _SAMPLE_FIGURES]
            lines += line_up(figures, width, height - _TALL + 2, self.app.solid)
        return panel._replace(lines=lines)
