"""Defines feats, which are things done by a campaign's end. They unlock nothing."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping

from attrs import field, frozen

from dungeons_tui.content.faults import Fault, unknown_id
from dungeons_tui.content.loader import load_content
from dungeons_tui.content.records import Named
from dungeons_tui.engine.info import GameInfo
from dungeons_tui.engine.reports import Article
from dungeons_tui.engine.text import Localized, _


@frozen
class Feat(Named):
    """A feat is earned if each of the game's counts that it names is within its bound."""

    about: Localized
    at_least: dict[str, int] = field(factory=dict)
    at_most: dict[str, int] = field(factory=dict)


@frozen
class _Feats:
    feat: tuple[Feat, ...]


def feats_of(game: GameInfo) -> tuple[Feat, ...]:
    """Read a game's own feats, without the wait for its rules and the rest of its content."""
    return load_content(game.folder, ("feats",), _Feats).feat if game.has_daily else ()


def earned(feats: Iterable[Feat], counts: Mapping[str, int]) -> tuple[str, ...]:
    return tuple(
        feat.id
        for feat in feats
        if all(counts[name] >= least for name, least in feat.at_least.items())
        and all(counts[name] <= most for name, most in feat.at_most.items())
    )


def feat_articles(feats: Iterable[Feat]) -> Iterator[Article]:
    ours = _("Feats are ours. They are counted when a campaign ends, and unlock nothing.")
    return (Article("feat", feat.id, feat.name, (feat.about, ours)) for feat in feats)


def feat_faults(feats: Iterable[Feat], counts: Collection[str]) -> Iterator[Fault]:
    """Find the feats of a pack that ask for nothing, or name a count that the game lacks."""
    for feat in feats:
        place = f"feat {feat.id}"
        if not (feat.at_least or feat.at_most):
            yield Fault((place, "at_least"), _("it is empty"))
        for bound, names in (("at_least", feat.at_least), ("at_most", feat.at_most)):
            yield from (
                Fault((place, bound), unknown_id(n, counts)) for n in names if n not in counts
            )
