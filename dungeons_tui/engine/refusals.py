"""The refusals and complaints that every game words alike."""

from collections.abc import Iterable, Iterator, Mapping

from dungeons_tui.engine.text import Text, _, fold, join

MAX_NAME = 24
RESERVED = ("gm", "party", "watch", "open")  # they name seats

GM_ONLY = _("Only the GM can do that.")
SO_ALREADY = _("It is so already.")


def name_refusal(name: str, taken: Iterable[str]) -> Text | None:
    if not fold(name):
        return _("A name cannot be empty.")
    if len(name) > MAX_NAME:
        return _("A name has at most {limit} characters.", limit=MAX_NAME)
    if fold(name) in RESERVED:
        return _("The name “{name}” is reserved for a seat at the table.", name=name)
    if any(fold(name) == fold(other) for other in taken):
        return _("The name “{name}” is taken already.", name=name)
    return None


def party_limit(most: int) -> Text:
    return _("A party has from 1 to {limit} heroes.", limit=most)


def no_vacancy(living: int, most: int) -> Text | None:
    """Why nobody can join the party, or come back to life."""
    if living < most:
        return None
    return _("The party has room for another only when fewer than {limit} live.", limit=most)


def too_many(most: int) -> Text:
    return _("At most {limit} at a time.", limit=most)


def out_of_range(field: Text, value: Text, least: int, most: int) -> Text:
    return _(
        "{field} is {value}, but must be from {least} to {most}",
        field=field,
        value=value,
        least=least,
        most=most,
    )


def impossible_value(field: str) -> Text:
    return _("“{field}” has an impossible value", field=field)


def impossible(holds: Mapping[str, object], place: Text = "") -> Iterator[Text]:
    """A problem for each field whose invariant does not hold."""
    for name, right in holds.items():
        if not right:
            yield join((place, impossible_value(name)), ": ")
