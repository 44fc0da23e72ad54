"""Lists what is soaked, and how much of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from importlib import import_module

from attrs import frozen

# Given a seed and a count, it returns what came up, or raises.
Trial = Callable[[int, int], Counter[str]]


@frozen
class Part:
    name: str
    function: str
    unit: str
    full: int
    each: int  # in one case, which has a seed, a process and a folder of its own
    slice: tuple[int, int]  # how many cases the tests run, and how much in each

    def trial(self) -> Trial:
        module, name = self.function.split(".")
        trial: Trial = getattr(import_module(f"{__package__}.{module}"), name)
        return trial


@frozen
class Case:
    part: Part
    seed: int
    count: int

    @property
    def command(self) -> str:
        return f'make soak ARGS="{self.part.name} --seed {self.seed} --count {self.count}"'


_PARTS = (
    Part("actions", "random_actions.play", "random actions", 1_000_000, 1000, (3, 50)),
    Part("campaigns", "random_adventures.play", "actions among adventures", 20_000, 200, (1, 25)),
    Part("keys", "random_keys.press_keys", "keys, mouse events and resizes", 50_000, 250, (11, 15)),
    Part("editor", "random_authoring.press_keys", "inputs to the GM's tools", 20_000, 200, (1, 60)),
    Part("kills", "kills.kill", "kills", 500, 5, (3, 1)),
    Part("disk", "disk_faults.fail", "mishaps", 3000, 100, (1, 8)),
    Part("text", "fuzz_text.actions", "action texts", 150_000, 2500, (3, 60)),
    Part("dice", "fuzz_text.dice", "dice expressions", 200_000, 50_000, (1, 1000)),
    Part("web", "fuzz_web.visits", "visits to the web server", 10_000, 250, (1, 15)),
    Part("saves", "fuzz_files.saves", "saves", 10_000, 250, (1, 12)),
    Part("journals", "fuzz_files.journals", "journals", 10_000, 250, (1, 12)),
    Part("packs", "fuzz_files.packs", "packs", 3000, 100, (3, 3)),
    Part("adventures", "fuzz_files.adventures", "adventures", 3000, 100, (1, 8)),
    Part("imports", "fuzz_imports.imports", "files to import", 20_000, 1000, (1, 40)),
)
PARTS = {part.name: part for part in _PARTS}
