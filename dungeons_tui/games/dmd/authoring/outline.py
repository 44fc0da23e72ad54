"""The outline shows how an adventure's scenes lead to each other, and where the story breaks."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.authoring.addresses import is_given
from dungeons_tui.games.dmd.authoring.record_edits import shadows
from dungeons_tui.games.dmd.model.adventure import Adventure, Exit, Option, Scene, Test
from dungeons_tui.games.dmd.model.compendium import NO_TEXT

# The fields of a scene that change something.
OUTCOMES = (
    "set", "clear", "give", "take", "coins", "harm", "heal", "effect", "level", "quest", "done",
    "failed", "handout", "comfort", "open", "reveal", "hostile", "friendly", "follow", "remove",
    "go", "battle",
)  # fmt: skip


class Link(NamedTuple):
    """A link is one way from a scene to another."""

    how: Literal["option", "success", "failure", "next", "draw"]
    to: str
    words: Localized = NO_TEXT  # of the option or the table's row
    option: Option | None = None


class Branch(NamedTuple):
    """A branch is one line of the outline."""

    scene: Scene
    depth: int = 0
    link: Link | None = None
    again: bool = False  # the scene is shown in full elsewhere


def _results(test: Test | None, option: Option | None = None) -> Iterator[Link]:
    if test:
        words = option.text if option else NO_TEXT
        yield Link("success", test.success, words, option)
        yield Link("failure", test.failure, words, option)


def links_of(adventure: Adventure, scene: Scene) -> list[Link]:
    links = [*_results(scene.check), *(Link("next", key) for key in scene.next)]
    for option in scene.option:
        links += [Link("option", option.scene, option.text, option)]
        links += _results(option.check, option)
    rows = adventure.tables[scene.draw].row if scene.draw else ()
    links += [Link("draw", row.scene, row.text) for row in rows]
    return [link for link in links if link.to]


def _conditions(adventure: Adventure) -> set[str]:
    """Returns every condition that a scene, an option or an exit tests."""
    options = (option for scene in adventure.scene for option in scene.option)
    exits = (way for here in adventure.location for way in here.exit)
    gates: list[Scene | Option | Exit] = [*adventure.scene, *options, *exits]
    return {key for gate in gates for key in (*gate.needs, *gate.unless)}


def flags_of(adventure: Adventure) -> list[str]:
    changed = (key for scene in adventure.scene for key in (*scene.set, *scene.clear))
    return sorted({key for key in (*_conditions(adventure), *changed) if ":" not in key})


class Outline:
    """Follows play with no GM. Items, coins and battles are taken to turn out either way."""

    def __init__(self, adventure: Adventure) -> None:
        self.adventure = adventure
        self.links = {one.id: links_of(adventure, one) for one in adventure.scene}
        self.sprung = {trap.scene: here.id for here in adventure.location for trap in here.trap}
        self._places = {adventure.location[0].id}
        self._facts: set[str] = set()  # flags, and `played:` conditions
        self._awaited = _conditions(adventure)
        self._shadowed = self._find_shadowed()
        while self._spread():
            pass

    def _find_shadowed(self) -> dict[str, str]:
        found: dict[str, str] = {}
        repeating: dict[str, list[Scene]] = {}
        for scene in self.adventure.scene:
            rivals = repeating.setdefault(scene.on, [])
            if rival := next((one for one in rivals if shadows(one, scene)), None):
                found[scene.id] = rival.id
            elif scene.repeats:
                rivals.append(scene)
        return found

    def _unmet(self, gate: Scene | Option | Exit | None) -> str:
        """Returns a condition that can never hold, if there is one."""
        needs = gate.needs if gate else ()
        followed = (key for key in needs if ":" not in key or key.startswith("played:"))
        return next((key for key in followed if key not in self._facts), "")

    def _is_set_off(self, scene: Scene) -> bool:
        waits = scene.on != "call" and scene.id not in self._shadowed and not self._unmet(scene)
        here = not scene.location or scene.location in self._places
        return (waits and here) or self.sprung.get(scene.id) in self._places

    def _spread(self) -> bool:
        """Follows every way on from what has been reached. True if that reached more."""
        adventure, before = self.adventure, len(self._places) + len(self._facts)
        places = list(self._places)
        for here in map(adventure.locations.__getitem__, places):
            ways = (way.to for way in here.exit if not self._unmet(way))
            places += (new := {*ways, here.battle_map} - {"", *self._places})
            self._places |= new
        queue = [one for one in adventure.scene if self._is_set_off(one)]
        met = {one.id for one in queue}
        for scene in queue:
            self._facts |= {f"played:{scene.id}", *scene.set}
            self._places |= {scene.go} - {""}
            for link in self.links[scene.id]:
                gate = adventure.scenes[link.to] if link.how == "next" else link.option
                if link.to not in met and not self._unmet(gate):
                    met.add(link.to)
                    queue.append(adventure.scenes[link.to])
        return len(self._places) + len(self._facts) > before

    @cached_property
    def sources(self) -> dict[str, list[str]]:
        """Return, for each scene, those that lead to it."""
        found: dict[str, list[str]] = {key: [] for key in self.links}
        for key, links in self.links.items():
            for to in dict.fromkeys(link.to for link in links):
                found[to].append(key)
        return found

    def why_unreachable(self, scene: Scene) -> Text | None:
        if f"played:{scene.id}" in self._facts:
            return None
        if unmet := self._unmet(scene):
            return _("It waits for “{flag}”, which nothing brings about.", flag=unmet)
        if rival := self._shadowed.get(scene.id):
            return _("The scene “{id}” comes first, and is played every time.", id=rival)
        if scene.on != "call" or scene.id in self.sprung:
            return _("No way leads to its location.")
        if self.sources[scene.id]:
            return _("Every way to it is closed.")
        return _("Nothing leads to it. Only a GM can play it.")

    def is_dead_end(self, scene: Scene) -> bool:
        """Says whether the story is led to a scene that changes nothing and leads nowhere."""
        return scene.on == "call" and not (
            self.links[scene.id]
            or scene.ending
            or scene.draw
            or f"played:{scene.id}" in self._awaited
            or any(is_given(scene, field) for field in OUTCOMES)
        )

    @property
    def can_be_won(self) -> bool:
        endings = (one for one in self.adventure.scene if one.ending == "victory")
        return any(self.why_unreachable(one) is None for one in endings)

    @cached_property
    def trees(self) -> dict[str | None, list[Branch]]:
        """Return the branches of each location, of `""` (anywhere) and of None (never set off)."""
        adventure, shown = self.adventure, set[str]()
        homes: dict[str | None, list[Scene]] = {one: [] for one in (*adventure.locations, "", None)}
        for scene in adventure.scene:
            if scene.on != "call" or scene.id in self.sprung:
                homes[self.home_of(scene)].append(scene)
                shown.add(scene.id)
        trees = {
            home: [branch for root in roots for branch in self._tree(root, shown)]
            for home, roots in homes.items()
        }
        for scene in sorted(adventure.scene, key=lambda one: bool(self.sources[one.id])):
            if scene.id not in shown:
                shown.add(scene.id)
                trees[None] += self._tree(scene, shown)
        return {home: tree for home, tree in trees.items() if tree}

    @cached_property
    def _whereabouts(self) -> dict[tuple[bool, str], str]:
        """Return the first location of each structure (True) and each tag (False)."""
        places = self.adventure.location[::-1]
        return {(True, one.id): here.id for here in places for one in here.structure} | {
            (False, one.tag): here.id for here in places for one in here.creature if one.tag
        }

    def home_of(self, scene: Scene) -> str:
        """Returns the location where a scene is set off, or nothing if that may be anywhere."""
        subject = self._whereabouts.get((scene.on == "use", scene.subject), "")
        return scene.location or self.sprung.get(scene.id) or subject

    def _tree(self, root: Scene, shown: set[str]) -> Iterator[Branch]:
        stack = [Branch(root)]
        while stack:
            yield (branch := stack.pop())
            twigs = []
            for link in () if branch.again else self.links[branch.scene.id]:
                scene = self.adventure.scenes[link.to]
                twigs.append(Branch(scene, branch.depth + 1, link, link.to in shown))
                shown.add(link.to)
            stack += reversed(twigs)
