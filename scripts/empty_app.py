"""Runs a Textual app that only counts keys, for the benchmark to compare with."""

from textual.app import App, ComposeResult
from textual.widgets import Static


class Empty(App[None]):
    def compose(self) -> ComposeResult:
        self._count = 0
        self._label = Static("Keys: 0")
        yield self._label

    def on_key(self) -> None:
        self._count += 1
        self._label.update(f"Keys: {self._count}")


if __name__ == "__main__":
    Empty().run()
