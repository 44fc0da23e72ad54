"""Makes changed copies of frozen records, which is most of what the rules spend time on.

The records that change in play, and the commonest events, are declared `@frozen(slots=False)`:
a frozen record fills and copies a dictionary far faster than it does slots.
"""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["evolve"]

_IS_PLAIN: dict[type, bool] = {}


def _is_plain(cls: Any) -> bool:
    """Tell whether a record is nothing but a dictionary of the values that it was given."""
    members = [value for base in cls.__mro__ for value in vars(base).values()]
    return not (
        hasattr(cls, "__attrs_post_init__")
        or any(isinstance(member, cached_property) for member in members)
        or any(one.validator or one.converter or not one.init for one in attrs.fields(cls))
        or any(vars(base).get("__slots__") for base in cls.__mro__)
        or not cls.__dictoffset__
    )


if TYPE_CHECKING:
    from attrs import evolve  # whose keywords mypy checks against the record's fields
else:

    def evolve(record: Any, /, **changes: Any) -> Any:
        """Return a copy of any attrs record with these fields changed."""
        cls = type(record)
        try:
            plain = _IS_PLAIN[cls]
        except KeyError:
            plain = _IS_PLAIN[cls] = _is_plain(cls)
        if not plain:
            return attrs.evolve(record, **changes)
        twin = object.__new__(cls)
        fields = {**record.__dict__, **changes}  # unlike `|`, gives a dict that reads fast
        if len(fields) != len(record.__dict__):
            raise TypeError(f"{cls.__name__} lacks one of the fields {list(changes)}")
        object.__setattr__(twin, "__dict__", fields)
        return twin
