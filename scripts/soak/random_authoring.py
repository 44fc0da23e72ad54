"""Presses random keys that begin deep in a GM's tools: the editor, the notebook, and imports."""

from __future__ import annotations

import asyncio
import shutil
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Collection
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from textual.pilot import Pilot

from dungeons_tui.campaign import adventures, packs
from dungeons_tui.engine.state import GM, PARTY
from dungeons_tui.games.dmd.authoring.addresses import Address, part_at, parts_in, texts_in
from dungeons_tui.games.dmd.model.adventure import Handout, Location
from dungeons_tui.games.dmd.model.compendium import Stage
from dungeons_tui.games.registry import load_game
from dungeons_tui.importers import detection, worker
from dungeons_tui.importers.report import Imported
from dungeons_tui.profile.settings import Settings
from dungeons_tui.ui.app import DungeonsApp
from dungeons_tui.ui.editor import texts
from dungeons_tui.ui.editor.adventure_list import AdventureList
from dungeons_tui.ui.editor.document import Document
from dungeons_tui.ui.editor.forms.record import LAYOUTS, PackEditor, RecordForm
from dungeons_tui.ui.editor.importing.preview import Preview
from dungeons_tui.ui.editor.pack_list import PackList
from dungeons_tui.ui.editor.screen import Editor
from dungeons_tui.ui.games.dmd import keys as dmd_keys
from dungeons_tui.ui.games.dmd.adventures import Adventures
from dungeons_tui.ui.screens.play.screen import PlayScreen
from dungeons_tui.ui.screens.start.title import Title
from dungeons_tui.ui.toolkit.page import Page
from scripts.fake_server import FakeServer
from scripts.soak import fuzz_imports
from scripts.soak.common import SAMPLES, campaign_in_progress, dungeons
from scripts.soak.typist import RandomTypist, run_repeatably

_NEW_SOURCES = SAMPLES.parent / "2" / "sources"
_NOTES = (
    "evening The wolf", "quest Find the wolf", "handout all Letter Come alone", "note Wet",
    "person Moll A liar", "chart Sky Rain; Fog",
)  # fmt: skip


async def _convert_here(source: Path | str, taken: Collection[str] = ()) -> Imported:
    """Stands in for the worker process, whose timing no seed could repeat."""
    if isinstance(source, str):
        return detection.convert_pasted(source, taken)
    return detection.convert(source, taken)


class _Author(RandomTypist):
    """Opens one of the tools, and then types in it. Each public coroutine is one such opening."""

    app: DungeonsApp

    def __init__(self, pilot: Pilot[None], rng: Random, seen: Counter[str]) -> None:
        super().__init__(pilot, rng, seen)
        self.game = load_game("dmd")
        self.document: Document[Any] | None = None
        self._way_back: tuple[Page, Callable[[], Awaitable[object]]] | None = None

    @property
    def page(self) -> Page:
        assert isinstance(self.app.screen, Page)
        return self.app.screen

    async def burst(self, most: int) -> int:
        """Keys soon leave a tool and seldom get far down a menu, so help them with both."""
        if self._way_back and self.app.screen is self._way_back[0] and self.rng.random() < 0.7:
            await self._way_back[1]()
            await self.settle()
        page = self.app.screen
        if isinstance(page, Page) and page.menu and page.menu.choices and self.rng.random() < 0.3:
            page.menu.point_at(self.rng.choice(page.menu.choices).key)
            page.redraw()
        if isinstance(page, RecordForm):
            self.seen[f"form of {type(page.record).__name__}"] += 1
        return await super().burst(most)

    async def settle(self) -> None:
        await super().settle()
        while not self.gone and any(isinstance(one.node, Preview) for one in self.app.workers):
            await asyncio.sleep(0.002)

    async def _keep_opening(self, tool: Callable[[], Awaitable[object]]) -> None:
        """Open a tool now, and most times that keys lead back to the present page."""
        self._way_back = (self.page, tool)
        await tool()

    async def _edit(self, listed: AdventureList | PackList, sources: list[Path]) -> None:
        path = listed.folder / f"draft {self.seen.total()}.toml"
        shutil.copy(self.rng.choice(sources), path)
        await self.app.push_screen(listed)
        await listed.edit(path)
        page = self.page
        assert isinstance(page, Editor | PackEditor)
        self.document = page.draft if isinstance(page, Editor) else page.document

    async def _open_any_form(self, wanted: Callable[[Any], object] = bool) -> None:
        """Pick its kind first, so that hundreds of lines cannot crowd out one lock."""
        assert self.document
        by_kind: dict[type, list[Address]] = defaultdict(list)
        for address, one in parts_in(self.document.root):
            if type(one) in LAYOUTS and wanted(one):
                by_kind[type(one)].append(address)
        if not by_kind:  # keys have deleted them
            return
        address = self.rng.choice(self.rng.choice([*by_kind.values()]))
        if address[:1] == ("location",) and isinstance(self.page, Editor):
            self.page.draft.go(part_at(self.document.root, address[:2]).id)
        await self.page.open(RecordForm(self.document, address))

    async def map(self) -> None:
        small = [SAMPLES / "sources" / "adventure.toml", *sorted(_NEW_SOURCES.glob("*.toml"))]
        listed = AdventureList(self.game, self.app.session)
        await self._edit(listed, [*small, *adventures.bundled(self.game)])
        assert isinstance(self.page, Editor)
        self.page.draft.go(self.rng.choice(self.page.draft.adventure.location).id)

    async def form(self) -> None:
        await self.map()
        await self._keep_opening(self._open_any_form)

    async def _forms_of(self, wanted: Callable[[Any], object]) -> None:
        """Keep opening records that few adventures have."""
        listed = AdventureList(self.game, self.app.session)
        await self._edit(listed, [_NEW_SOURCES / "errand.toml"])
        await self._keep_opening(partial(self._open_any_form, wanted))

    async def stage(self) -> None:
        await self._forms_of(lambda one: isinstance(one, Stage))

    async def picture(self) -> None:
        await self._forms_of(
            lambda one: isinstance(one, Handout) or (isinstance(one, Location) and not one.rows)
        )
        await self.settle()
        assert (menu := self.page.menu) and menu.point_at("picture")
        await self.press("enter")

    async def pack(self) -> None:
        own = SAMPLES / "sources" / "dmd-pack.toml"
        await self._edit(PackList(self.game, self.app.session), [own, *packs.examples(self.game)])
        await self._keep_opening(self._open_any_form)

    async def outline(self) -> None:
        await self.map()
        await self._keep_opening(partial(self.page.run_action, "outline"))

    async def prose(self) -> None:
        await self.form()
        form = self.page
        assert self.document and isinstance(form, RecordForm)
        if found := [address for address, _text in texts_in(form.record, form.address)]:
            address = self.rng.choice([one for one in found if one[-1] != "name"] or found)
            await form.open(texts.writing(form, self.document, address, "Text"))

    async def trial(self) -> None:
        await (self.outline if self.rng.random() < 0.5 else self.map)()
        await self.settle()
        if (menu := self.page.menu) and menu.choices:
            menu.point_at(self.rng.choice(menu.choices).key)
        await self.page.run_action("try")

    async def live(self) -> None:
        """Edit the adventure that is being played."""
        await self.press(*dmd_keys.EDITOR.keys)
        if isinstance(self.page, Editor):
            self.document = self.page.draft
            if self.rng.random() < 0.5:
                await self._open_any_form()

    async def adventures(self) -> None:
        assert isinstance(self.page, PlayScreen)
        table = self.page
        assert isinstance(table, PlayScreen)
        await self._keep_opening(lambda: table.open(Adventures(table)))

    async def notebook(self) -> None:
        await self._keep_opening(partial(self.press, *dmd_keys.NOTEBOOK.keys))

    def _file_to_import(self) -> bytes:
        sample = self.rng.choice([*fuzz_imports.sample_files().values()])
        whole = self.rng.random() < 0.6
        return fuzz_imports.as_bytes(sample) if whole else fuzz_imports.damaged(self.rng, sample)

    async def imported(self) -> None:
        (path := Path("input.dat")).write_bytes(self._file_to_import())
        await self.page.open(Preview(path, path.name, self.app.session, lambda: None))

    async def pasted(self) -> None:
        await self.press(*dmd_keys.ADD.keys)
        await self.paste(self._file_to_import().decode(errors="replace"))


_ALONE = (*[_Author.form] * 4, _Author.map, _Author.outline, _Author.prose, _Author.trial)
_ALONE += (_Author.pack, _Author.pack, _Author.imported, _Author.stage, _Author.picture)
_AS_THE_GM = (_Author.live, _Author.adventures, _Author.notebook, _Author.pasted, _Author.imported)


def press_keys(seed: int, count: int) -> Counter[str]:
    rng, seen = Random(seed), Counter[str]()
    worker.convert = _convert_here
    folders = (adventures.own_folder(), packs.own_folder())
    for folder in folders:
        folder.mkdir(parents=True)
    shutil.copy(_NEW_SOURCES / "seal.png", adventures.own_folder())
    run_repeatably(seed, partial(_press_keys, ("en", "ru")[seed % 2], count, rng, seen))
    for path in (path for folder in folders for path in folder.glob("*.toml")):
        checked = dungeons("check", path)
        assert checked.status == 0, f"{path} does not open: {checked.errors}"
    return seen


async def _press_keys(language: str, count: int, rng: Random, seen: Counter[str]) -> None:
    while count > 0:
        begin, opening = rng.choice(_ALONE), None
        if rng.random() < 0.35:
            begin = rng.choice((*_AS_THE_GM, begin))
            campaign = campaign_in_progress(f"soak {seen.total()}", "dmd", rng, rng.choice((0, 9)))
            for note in rng.sample(_NOTES, 3):
                campaign.command(note, GM)
            opening = (campaign, rng.choice((GM, PARTY)) if begin is _Author.notebook else GM)
        seen[f"begun at {begin.__name__}"] += 1
        settings = Settings(language, ascii=rng.random() < 0.2, forecasts=False)
        app = DungeonsApp(settings, opening, make_server=FakeServer)
        async with app.run_test(size=rng.choice(((80, 24), (160, 50)))) as pilot:
            author = _Author(pilot, rng, seen)
            await author.settle()
            while opening and not isinstance(app.screen, PlayScreen):  # a recap
                await author.press("escape")
            await begin(author)
            await author.settle()
            rest = max(0, count - rng.randint(20, 60))
            while count > rest and not author.gone and not isinstance(app.screen, Title):
                count -= await author.burst(count - rest)
        if author.document:
            _assert_saved(author.document, seen)


def _assert_saved(document: Document[Any], seen: Counter[str]) -> None:
    """Check that a draft's file opens to the records that the editor held when the app closed."""
    if document.past and document.path.exists():  # keys may have gone on to rename or delete it
        seen["drafts changed and opened again"] += 1
        assert not document.unsaved, f"{document.path} was not saved"
        assert type(document)(document.game, document.path).root == document.root, document.path
