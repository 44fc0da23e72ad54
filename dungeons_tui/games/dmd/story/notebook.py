"""These functions put into the notebook what the story brings: quests, handouts and names."""

from __future__ import annotations

from dungeons_tui.engine.copying import evolve
from dungeons_tui.games.dmd.map.fog import is_seen, witnesses
from dungeons_tui.games.dmd.model.adventure import Handout, Scene
from dungeons_tui.games.dmd.model.compendium import NO_TEXT
from dungeons_tui.games.dmd.model.notebook import Page, QuestStatus, replaced
from dungeons_tui.games.dmd.model.world import Creature, Play, PlayOrView
from dungeons_tui.games.dmd.text.events import Narration, Note


def with_page(pages: tuple[Page, ...], page: Page) -> tuple[Page, ...]:
    """Returns the pages with a new one or, if it is there already, with its readers added."""
    old = next((one for one in pages if one.is_same_as(page)), None)
    if old is None:
        return (*pages, page)
    if old.readers is None or page.readers is None:
        readers = None
    else:
        readers = tuple(dict.fromkeys(old.readers + page.readers))
    return pages if readers == old.readers else replaced(pages, old, evolve(old, readers=readers))


def set_pages(play: Play, pages: tuple[Page, ...]) -> None:
    if pages is not play.world.notebook:
        play.world = evolve(play.world, notebook=pages)


def add_page(play: Play, page: Page) -> None:
    set_pages(play, with_page(play.world.notebook, page))


def _source(now: PlayOrView, key: str) -> str:
    return f"{now.world.adventure}:{key}"


def visit(play: Play, place: str) -> None:
    here, name = play.content.location(place), play.content.adventure.name
    page = Page("place", here.name, here.about, adventure=name, source=_source(play, place))
    add_page(play, evolve(page, readers=witnesses(play.world, place)))


def person_page(play: Play, one: Creature) -> Page | None:
    """Makes the page of an NPC who speaks, if it has a name and the party sees it."""
    if one.hero or one.nameless or not is_seen(play, one):
        return None
    return Page(
        "person",
        one.name,
        one.about,
        readers=witnesses(play.world, one.place),
        where=play.content.location(one.place).name,
        adventure=play.content.adventure.name,
    )


def meet(play: Play, one: Creature) -> None:
    if page := person_page(play, one):
        add_page(play, page)


def handout_page(now: PlayOrView, handout: Handout) -> Page:
    return Page(
        "handout",
        handout.name,
        handout.text,
        adventure=now.content.adventure.name,
        source=_source(now, handout.id),
        picture=handout.picture,
        colours=handout.colours,
        image=handout.image,
    )


def hand_out(play: Play, page: Page, readers: tuple[int, ...] | None) -> None:
    page = evolve(page, readers=readers)
    if page.typed:  # two letters may have one title
        set_pages(play, (*play.world.notebook, page))
    else:
        add_page(play, page)
    names = tuple(play.world.label(who) for who in readers or () if play.world.find(who))
    play.emit(
        Note("handout" if names else "handout-all", page.title, names=names, audience=readers)
    )
    if page.text != NO_TEXT:
        play.emit(Narration(page.text, paragraphs=page.typed, audience=readers))


def quest_page(now: PlayOrView, key: str) -> Page:
    adventure = now.content.adventure
    quest = adventure.quests[key]
    return Page(
        "quest", quest.name, quest.about, adventure=adventure.name, source=_source(now, key)
    )


def noted(now: PlayOrView, page: Page) -> Page | None:
    """Finds the notebook's own page about the same thing."""
    return next((one for one in now.world.notebook if one.is_same_as(page)), None)


def open_quest(play: Play, page: Page) -> None:
    if not noted(play, page):
        add_page(play, page)
        play.emit(Note("quest-open", page.title))


def set_status(play: Play, quest: Page, status: QuestStatus) -> None:
    set_pages(play, replaced(play.world.notebook, quest, evolve(quest, status=status)))
    if status == "open":
        play.emit(Note("quest-open", quest.title))
    else:
        play.emit(Note("quest-done" if status == "done" else "quest-failed", quest.title))


def note_scene(play: Play, scene: Scene, place: str) -> None:
    """Gives a scene's handouts, and opens and closes its quests."""
    for key in scene.handout:
        page = handout_page(play, play.content.adventure.handouts[key])
        hand_out(play, page, witnesses(play.world, place))
    closing: dict[QuestStatus, tuple[str, ...]] = {"done": scene.done, "failed": scene.failed}
    for status, keys in closing.items():
        for key in keys:
            if (quest := noted(play, quest_page(play, key))) and quest.status == "open":
                set_status(play, quest, status)
    for key in scene.quest:
        open_quest(play, quest_page(play, key))
