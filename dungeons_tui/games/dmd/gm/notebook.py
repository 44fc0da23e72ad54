"""The GM puts quests, handouts and people into the notebook, and invents items."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.gm_actions import GmAction
from dungeons_tui.engine.grammar import Amount, FreeText, arg, look_up
from dungeons_tui.engine.refusals import NO_CHANGE, too_many
from dungeons_tui.engine.text import Localized, Text, _, fold, join
from dungeons_tui.games.dmd.gm.overrides import Override, grantable
from dungeons_tui.games.dmd.gm.targets import OnSeveral
from dungeons_tui.games.dmd.items import gains
from dungeons_tui.games.dmd.model.compendium import Item
from dungeons_tui.games.dmd.model.notebook import (
    MOST_PAGES,
    Page,
    PageKind,
    QuestStatus,
    of_kind,
    replaced,
    typed_page,
)
from dungeons_tui.games.dmd.model.world import Creature, Play, PlayOrView, View
from dungeons_tui.games.dmd.rules.actions import ONLY_HEROES, unreadable_refusal
from dungeons_tui.games.dmd.story import notebook
from dungeons_tui.games.dmd.text import arguments
from dungeons_tui.games.dmd.text.events import Note

_STATUSES = {
    "done": Localized("done", "выполнено"),
    "failed": Localized("failed", "провалено"),
    "open": Localized("open", "открыто"),
}


def _full_refusal(view: View, kind: PageKind) -> Text | None:
    return too_many(MOST_PAGES) if len(of_kind(view.world.notebook, kind)) >= MOST_PAGES else None


@frozen
class GiveQuest(GmAction):
    """This opens the adventure's quest with that id, or else one that its first line names."""

    verb = Localized("quest", "задание")
    title = _("Give a quest")
    text: str = arg(arguments.PROSE, rest=True)

    def _page(self, now: PlayOrView) -> Page:
        if self.text in now.content.adventure.quests:
            return notebook.quest_page(now, self.text)
        return evolve(typed_page("quest", self.text), adventure=now.content.adventure.name)

    def refusal(self, view: View) -> Text | None:
        if notebook.noted(view, self._page(view)):
            return _("The notebook has that quest already.")
        return _full_refusal(view, "quest")

    def run(self, play: Play) -> None:
        notebook.open_quest(play, self._page(play))


@frozen
class Resolve(GmAction):
    """This closes a quest, or opens it again. The oldest is number 1."""

    verb = Localized("resolve", "итог")
    title = _("Close a quest")
    number: int = arg(Amount(_("NUMBER"), 1))
    status: QuestStatus = arg(arguments.fixed(_("HOW"), _STATUSES), "done")

    def refusal(self, view: View) -> Text | None:
        quests = of_kind(view.world.notebook, "quest")
        if self.number > len(quests):
            return _("There is no such quest. Quests in the notebook: {count}.", count=len(quests))
        return NO_CHANGE if quests[self.number - 1].status == self.status else None

    def run(self, play: Play) -> None:
        quest = of_kind(play.world.notebook, "quest")[self.number - 1]
        notebook.set_status(play, quest, self.status)


@frozen
class HandOut(OnSeveral):
    """This gives players a text to keep. With none, TITLE names one of the adventure's handouts."""

    verb = Localized("handout", "вручить")
    title = _("Give a handout")
    name: str = arg(arguments.TITLE)
    text: str = arg(arguments.PROSE, "", rest=True)

    def _page(self, now: PlayOrView) -> Page:
        adventure = now.content.adventure
        if self.text:
            text = Localized(self.text)
            return Page("handout", Localized(self.name), text, True, adventure=adventure.name)
        if not adventure.handout:
            raise InvalidError(_("A handout needs a text after its title."))
        key = look_up(self.name, {one.id: one.name for one in adventure.handout}, _("Handout"))
        return notebook.handout_page(now, adventure.handouts[key])

    def forbids(self, now: PlayOrView, one: Creature) -> Text | None:
        return None if one.hero else ONLY_HEROES

    def refusal(self, view: View) -> Text | None:
        unreadable = unreadable_refusal(lambda: self._page(view))
        return unreadable or super().refusal(view) or _full_refusal(view, "handout")

    def run(self, play: Play) -> None:
        heroes = self.fitting(play)
        everyone = len(heroes) > 1 and all(one.id in heroes for one in play.world.party)
        notebook.hand_out(play, self._page(play), None if everyone else tuple(heroes))


@frozen
class Introduce(GmAction):
    """This writes somebody into everybody's notebook, or says something new of them."""

    verb = Localized("person", "знакомый")
    title = _("Add a person")
    name: str = arg(arguments.TITLE)
    text: str = arg(arguments.PROSE, "", rest=True)

    def refusal(self, view: View) -> Text | None:
        return _full_refusal(view, "person")

    def run(self, play: Play) -> None:
        pages, name = play.world.notebook, Localized(self.name)
        page = Page("person", name, Localized(self.text), True)
        people = of_kind(pages, "person")
        if old := next((one for one in people if self.name in (one.title.en, one.title.ru)), None):
            page = evolve(old, text=page.text, typed=True, readers=None)
            notebook.set_pages(play, replaced(pages, old, page))
        else:
            notebook.add_page(play, evolve(page, adventure=play.content.adventure.name))
        play.emit(Note("person", name))


@frozen
class Invent(Override):
    """This makes an item on the spot, and gives it. `grant` and `place` know it from then on."""

    verb = Localized("invent", "придумать")
    title = _("Invent an item")
    is_visible = False
    name: str = arg(FreeText(_("NAME"), 40))
    text: str = arg(arguments.TEXT, "", rest=True)

    def _item(self) -> Item:
        # An old log names an item by its id. A file's ids have no capital, so none will clash.
        key = self.name[:1].upper() + self.name[1:]
        return Item(key, Localized(self.name), Localized(self.text))

    def label(self, view: View) -> Text:
        return join((self.title, self.name), ": ")

    def refusal(self, view: View) -> Text | None:
        things = {**view.content.book.names, **grantable(view)}.items()
        names = (word for key, name in things for word in (key, name.en, name.ru))
        if fold(self.name) in map(fold, names):
            return _("“{name}” exists already. Use “grant”, or another name.", name=self.name)
        return too_many(MOST_PAGES) if len(view.world.inventions) >= MOST_PAGES else None

    def run(self, play: Play) -> None:
        play.world = evolve(play.world, inventions=(*play.world.inventions, self._item()))
        play.content = play.game.content_in(play.world)
        super().run(play)

    def apply(self, play: Play, one: Creature) -> None:
        gains.receive(play, one.id, (self._item().id,))
