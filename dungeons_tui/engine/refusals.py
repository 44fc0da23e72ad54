"""Holds the refusals and complaints that every game words alike."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping

from dungeons_tui.engine.text import Text, _, fold, fold_case, join, plain_signs

MAX_NAME = 24
RESERVED = ("gm", "party", "watch", "open")  # they name seats
SEAT_TITLES = ("GM", "ГМ", "Мастер", "Party", "Отряд", "Watcher", "Зритель", "Newcomer", "Новичок")

# Cyrillic and Greek letters that are drawn like Latin ones.
_AS_LATIN = str.maketrans(
    "АВЕКМНОРСТУХІЈЅаеорсухіјѕΑΒΕΖΗΙΚΜΝΟΡΤΥΧοΓ", "ABEKMHOPCTYXIJSaeopcyxijsABEZHIKMNOPTYXoГ"
)

GM_ONLY = _("Only the GM can do that.")
NO_CHANGE = _("It is so already.")

_EMPTY = _("A name cannot be empty.")
_RESERVED = _("The name “{name}” is reserved for a seat at the table.")
_TAKEN = _("The name “{name}” is taken already.")


def name_refusal(name: str, taken: Iterable[str]) -> Text | None:
    """Say why a save or a pack cannot hold this name. A stricter rule would shut old saves out."""
    if not fold_case(name):
        return _EMPTY
    if len(name) > MAX_NAME:
        return _("A name has at most {limit} characters.", limit=MAX_NAME)
    if fold_case(name) in RESERVED:
        return _RESERVED.filled(name=name)
    if fold_case(name) in map(fold_case, taken):
        return _TAKEN.filled(name=name)
    return None


def new_name_refusal(name: str, taken: Iterable[str], *, seated: bool = True) -> Text | None:
    """Say why nobody can be given this name, by how it looks. An NPC is not `seated`."""
    if refusal := name_refusal(name, taken := list(taken)):
        return refusal
    if all(unicodedata.category(sign)[0] in "MZ" for sign in fold(name)):
        return _EMPTY
    looks = _lookalike_form(name)
    titles = SEAT_TITLES if seated else ("ГМ", "Мастер")
    if any(looks & _lookalike_form(seat) for seat in (*RESERVED, *titles)):
        return _RESERVED.filled(name=name)
    if any(looks & _lookalike_form(other) for other in taken):
        return _TAKEN.filled(name=name)
    return None


def roster_refusal(before: Mapping[int, str], after: Mapping[int, str]) -> Text | None:
    """Say why a name that is new to the party will not do. Those that it had may stay."""
    for who, name in after.items():
        others = (other for key, other in after.items() if key != who)
        if before.get(who) != name and (refusal := new_name_refusal(name, others)):
            return refusal
    return None


def _lookalike_form(name: str) -> set[str]:
    """Reduce a name to its looks. Names that share a form cannot be told apart on a screen."""
    name = unicodedata.normalize("NFKC", plain_signs(name))
    return {" ".join(fold(form).split()) for form in (name, name.translate(_AS_LATIN))}


def party_limit(most: int) -> Text:
    return _("A party has from 1 to {limit} heroes.", limit=most)


def party_full_refusal(living: int, most: int) -> Text | None:
    """Say why nobody can join the party, or come back to life."""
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


def invariant_problems(holds: Mapping[str, object], place: Text = "") -> Iterator[Text]:
    """Yield a problem for each field whose invariant does not hold."""
    for name, right in holds.items():
        if not right:
            yield join((place, impossible_value(name)), ": ")
