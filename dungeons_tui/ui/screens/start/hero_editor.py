"""Makes one character from a name and one option of each list, with a live preview."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Container

from dungeons_tui.content.nouns import usual_gender
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.genders import bare_name, split_gender, with_gender
from dungeons_tui.engine.refusals import MAX_NAME, new_name_refusal
from dungeons_tui.engine.reports import Article, Trait
from dungeons_tui.engine.text import Text, _, n_, tidy_text
from dungeons_tui.ui import keys
from dungeons_tui.ui.base_app import BaseApp
from dungeons_tui.ui.toolkit.dialogs import Ask
from dungeons_tui.ui.toolkit.field import Field
from dungeons_tui.ui.toolkit.guide import under_a_list
from dungeons_tui.ui.toolkit.lines import Line, centre_vertically, prose, wrap
from dungeons_tui.ui.toolkit.menu import Menu, Row, Rows
from dungeons_tui.ui.toolkit.page import Page, maybe_await
from dungeons_tui.ui.toolkit.pane import Pane, Panel

Hero = tuple[str, ...]  # a name, which may bear a gender, then an option's id for each trait

_GENDERS = {"": _("not stated"), "male": _("male"), "female": _("female")}
_SIDE_BY_SIDE = 2  # more lists than this are shown one at a time
_ABOUT_LINES = 8  # that a list needs besides its rows, when the lists share a column


class HeroEditor(Page):
    app: BaseApp
    KEYS = (keys.GO_ON, keys.NEXT_PART, keys.PREVIOUS_PART, keys.MOVE, keys.BACK)
    HEADING = _("A new character")
    ABOUT = _(
        "Type a name and choose from each list. The preview shows the chances that you get. "
        "At the name, ↑ changes the gender, which Russian sentences agree with."
    )

    def __init__(
        self,
        game: AnyGame,
        title: Text,
        traits: Sequence[Trait],
        hero: Hero,
        taken: Sequence[str],
        accept: Callable[[Hero], Awaitable[None] | None],
    ) -> None:
        super().__init__()
        self._game, self._title, self._taken, self._accept = game, title, taken, accept
        name, self._gender = split_gender(hero[0])  # until one is stated, the name suggests it
        self.field: Field = Field(name, limit=MAX_NAME)
        self._lists = [self._list(at, trait, hero[at + 1]) for at, trait in enumerate(traits)]
        self._part = 0  # the name, then each list
        self._traits, self._story = traits, hero[len(traits) + 1 :]
        self._suggested_for = hero[1]

    def _list(self, at: int, trait: Trait, chosen: str) -> Menu:
        rows: Rows = [
            Row(option.id, option.name, value=partial(self._cost, option), subject=option)
            for option in trait.options
        ]
        menu = Menu(lambda: rows, id=f"trait-{at}", classes="boxed trait")
        menu.title, menu.filler = trait.name, partial(self._under_the_list, menu)
        menu.sync()
        menu.point_at(chosen)
        return menu

    def _cost(self, option: Article) -> Line:
        if option.price is None:
            return []
        return [(self.app.say(n_("{n} point", "{n} points", option.price)), "quiet")]

    def titles(self) -> tuple[Text, Text]:
        return self._title, ""

    def body(self) -> ComposeResult:
        yield self.title_bar()
        with Container(id="name-row"):
            yield Pane(self._name_label, id="name-label")
            yield self.field
            yield Pane(self._gender_label, id="gender")
        with Container(classes="split"):
            with Container(id="traits"):
                yield from self._lists
            yield Pane(self._preview, id="preview", classes="boxed")

    @property
    def typing(self) -> bool:
        return self._part == 0

    def key_enabled(self, key: keys.Key) -> bool:
        return not (key is keys.NEXT_PART and self.typing)

    def prepare(self) -> None:
        for at, menu in enumerate(self._lists, 1):
            menu.active = at == self._part
            menu.styles.height = f"{len(menu.rows) + _ABOUT_LINES if self._stacked else 1}fr"
            if len(self._lists) > _SIDE_BY_SIDE:
                menu.add_class("alone")
                menu.display, menu.caption = at == max(1, self._part), f"{at}/{len(self._lists)}"
        first = self._hero()[1]
        if first != self._suggested_for:
            self._suggested_for = first
            for trait, menu in zip(self._traits, self._lists, strict=True):
                menu.point_at(trait.suggested.get(first))
        self.menu = self._lists[self._part - 1] if self._part else None
        self.set_focus(self.field if self.typing else None)

    def _hero(self) -> Hero:
        options = (str(menu.current.key) for menu in self._lists if menu.current)
        return (tidy_text(self.field.value), *options)

    def _name_label(self, _width: int, _height: int) -> Panel:
        label = ("▸ " if self.typing else "  ") + self.app.say(_("Name"))
        return Panel([[(label, "title" if self.typing else "strong")]])

    def _gender_label(self, _width: int, _height: int) -> Panel:
        say, gender = self.app.say, self._gender or usual_gender(self._hero()[0])
        label: Line = [("  " + say(_("Gender")) + " ", "strong"), (say(_GENDERS[gender]), "gold")]
        return Panel([[*label, (" ↑" if self.typing else "", "title")]])

    def _change_gender(self) -> None:
        shown = self._gender or usual_gender(self._hero()[0])
        self._gender = "male" if shown == "female" else "female"

    def _preview(self, width: int, height: int) -> Panel:
        name, *options = self._hero()
        lines = self.app.previews(self._game).hero_preview(
            self.app, self._game, options, width, height
        )
        if self._stacked:
            return Panel(centre_vertically(lines, height), name)
        if self.menu:
            lines += self._about(self.menu, width, height - len(lines))
        return Panel(lines, name)

    @property
    def _stacked(self) -> bool:
        """Tell whether the lists share one column, each with room to describe its option."""
        return self.has_class("-tall") and self.has_class("-wide")

    def _under_the_list(self, menu: Menu, width: int, spare: int) -> list[Line]:
        """Describe the highlighted option and, if the other lists are hidden, their choices."""
        if not self._stacked:
            return []
        lines, say = self._about(menu, width, spare), self.app.say
        if len(self._lists) > _SIDE_BY_SIDE:
            lines.append([])
            for other in self._lists:
                chosen = [(say(other.current.label), "plain")] if other.current else []
                tone = "title" if other is menu else "quiet"
                lines += wrap([(say(other.title) + ": ", tone), *chosen], width, 2)
        return lines + under_a_list(self, width, spare - len(lines))

    def _about(self, menu: Menu, width: int, room: int) -> list[Line]:
        """Describe the option that is highlighted in a list."""
        if not (menu.current and (paragraphs := menu.current.subject.paragraphs)):
            return []
        summary, about = map(self.app.say, paragraphs[:2])
        lines = [[], *prose(f"{self.app.say(menu.current.label)}: {summary}.", width, "magic")]
        flavour = prose(about, width, "quiet")
        return lines + flavour if len(lines) + len(flavour) <= room else lines

    def focus_on(self, menu: Menu) -> None:
        self._part = self._lists.index(menu) + 1

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self.query_one("#name-row").region.contains_point(event.screen_offset):
            self._part = 0
            if self.query_one("#gender").region.contains_point(event.screen_offset):
                self._change_gender()
            self.redraw()

    def action_move(self, key: str) -> None:
        if self.typing and key == "down":
            self._part = 1
        elif self.typing and key == "up":
            self._change_gender()
        else:
            super().action_move(key)

    def action_next(self) -> None:
        self._part = (self._part + 1) % (len(self._lists) + 1)

    def action_previous(self) -> None:
        self._part = (self._part - 1) % (len(self._lists) + 1)

    async def action_choose(self) -> None:
        hero = self._hero()
        if refusal := new_name_refusal(hero[0], self._taken):
            self._part = 0
            self.flash(refusal)
        elif self._part < len(self._lists):
            self._part += 1
        elif refusal := self._game.party.hero_refusal(hero):
            self._part = 2  # the first list alone cannot be at fault
            self.flash(refusal)
        else:
            self.close()
            hero = (with_gender(hero[0], self._gender), *hero[1:])
            await (self._ask_story(hero) if self._story else maybe_await(self._accept(hero)))

    async def _ask_story(self, hero: Hero) -> None:
        """Ask for a hero's story.

        The hero is accepted at once, so that leaving the story blank loses nothing.
        """
        await maybe_await(self._accept((*hero, *self._story)))

        def accept(story: str) -> Awaitable[None] | None:
            return self._accept((*hero, tidy_text(story)))

        question = _("A few words about this hero, if you like:")
        limit = self._game.party.options().story_limit
        await self.open(Ask(bare_name(hero[0]), question, self._story[0], limit, accept))
