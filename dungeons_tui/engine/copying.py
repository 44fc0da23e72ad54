"""Changed copies of frozen records: most of what the rules spend their time on.

The records that change in play, and the commonest events, are declared `@frozen(slots=False)`:
a frozen record fills and copies a dictionary far faster than it does slots. Records with slots
take `attrs.evolve`.
"""

from typing import TYPE_CHECKING, Any

__all__ = ["evolve"]

if TYPE_CHECKING:
    from attrs import evolve  # whose keywords mypy checks against the record's fields
else:

    def evolve(record: Any, /, **changes: Any) -> Any:
        """`attrs.evolve` for records with no slots, validators or cached properties."""
        twin = object.__new__(type(record))
        fields = {**record.__dict__, **changes}  # unlike `|`, gives a dict that reads fast
        if len(fields) != len(record.__dict__):
            raise TypeError(f"{type(record).__name__} lacks one of the fields {list(changes)}")
        object.__setattr__(twin, "__dict__", fields)
        return twin
