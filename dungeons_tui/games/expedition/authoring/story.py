"""Says what a pack may add to Expedition's tale, twists and jobs."""

from __future__ import annotations

from attrs import fields_dict

from dungeons_tui.content.faults import Fault, mismatch
from dungeons_tui.content.language import BLANK
from dungeons_tui.content.limits import (
    Faults,
    Limit,
    Limits,
    numbers,
    optional_id,
    shape_faults,
    shared_id_faults,
)
from dungeons_tui.engine.text import _, join
from dungeons_tui.games.expedition.model.content import (
    RISKS,
    Change,
    Content,
    Job,
    Passage,
    Twist,
    Villain,
)
from dungeons_tui.games.expedition.model.world import STAGES

# The fields of a `Change` that the rules look for at each stage.
_USED = {
    "pathfinding": ("bonus",),
    "obstacles": ("bonus", "damage", "piercing", "no_help"),
    "traps": ("bonus", "damage", "piercing"),
    "minions": tuple(fields_dict(Change)),
    "boss": tuple(fields_dict(Change)),
    "treasure": ("bonus",),
}
_NAMED = ("hero", "place", "boss")
_BLANKS = (*(f"{{{name}}}" for name in _NAMED), "{boss:gen}", "{boss:…|…}")


def story_limits(content: Content, printed: Content) -> Limits:
    return {
        Villain: {"picture": optional_id(printed.bosses)},
        Twist: {"foe": Limit({**content.factions, **content.bosses})},
        Job: {"risk": Limit(RISKS), "pay": numbers(0, 99)},
        Change: {
            **dict.fromkeys(("bonus", "opening", "defend"), numbers(-2, 2)),
            **dict.fromkeys(("damage", "fury", "regrowth", "drain", "hold"), numbers(0, 3)),
            "wounds": numbers(-6, 6),
            "theft": numbers(0, 10),
        },
    }


def _subjects(content: Content) -> dict[str, set[str]]:
    """Return what a passage may be about, for each moment that has a subject."""
    reasons = (*content.reason, *(one for faction in content.faction for one in faction.reasons))
    return {
        "hazard": {hazard.id for hazard in content.hazard},
        "minions": {one.id for faction in content.faction for one in faction.minions},
        "won": {reason.id for reason in reasons},
        "companion-death": {"pet", "ally"},
        "toast": {"one"},
        "town": {"carousing", "gambling", "stealing"},
        **{moment: set(content.bosses) for moment in ("boss", "boss-again", "boss-beaten")},
        **{moment: set(STAGES) for moment in ("death", "fled", "turned-back", "lost")},
    }


def _passage(passage: Passage, subjects: dict[str, set[str]]) -> Faults:
    place = f"passage {passage.id}"
    if passage.about and passage.about not in subjects.get(passage.when, ()):
        cause = _(
            "at “{moment}” it cannot be about “{what}”", moment=passage.when, what=passage.about
        )
        yield Fault((place, "about"), cause)
    if not (passage.text.en + passage.text.ru).strip():
        yield Fault((place, "text"), _("it is empty"))
    for text in (passage.text.en, passage.text.ru):
        if "{" in (rest := BLANK.sub(lambda blank: "" if blank[1] in _NAMED else blank[0], text)):
            stray = "".join(rest[rest.index("{") :].partition("}")[:2])
            yield Fault((place, "text"), mismatch(join(_BLANKS, " / "), stray))


def story_faults(content: Content) -> Faults:
    subjects = _subjects(content)
    for passage in content.passage:
        yield from _passage(passage, subjects)
    yield from shared_id_faults(("twist", content.twist), ("job", content.job))
    for twist in content.twists.values():
        name = f"{'job' if isinstance(twist, Job) else 'twist'} {twist.id}"
        for stage, change in twist.stages.items():
            yield from shape_faults(change, (name, "stages", stage), stage, (), _USED[stage])
            if change == Change():
                yield Fault((name, "stages", stage), _("it is empty"))
    for risk in RISKS:
        if all(job.risk != risk for job in content.job):
            yield Fault(("job", "risk"), _("none is left for “{what}”", what=risk))
