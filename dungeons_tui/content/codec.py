"""Converts records to plain data and back, strictly: nothing is coerced and no key is ignored."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property, partial
from typing import Any, Literal, TypeVar, get_args, get_origin
from weakref import ref

import attrs
import cattrs.gen
from cattrs import Converter
from cattrs.errors import (
    ClassValidationError,
    ForbiddenExtraKeysError,
    IterableValidationError,
    IterableValidationNote,
)

from dungeons_tui import code_cache
from dungeons_tui.content.counts import MOST_ITEMS, too_long
from dungeons_tui.content.faults import (
    EXPECTED,
    MISSING,
    MOST_PROBLEMS,
    PAIR,
    TWO_LANGUAGES,
    InvalidContentError,
    mismatch,
    suggestion,
    unknown_key,
)
from dungeons_tui.content.nouns import forms_problem
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.memo import per_record
from dungeons_tui.engine.records import Event, Phase, Question, Record, Step
from dungeons_tui.engine.text import Localized, Text, _, join

T = TypeVar("T")

code_cache.use_in(cattrs.gen)


class Codec:
    """Converts records to plain data and back. `records` are those that a `kind` may name."""

    def __init__(self, records: Iterable[type[Record]] = (), *, thorough: bool = False) -> None:
        """Make a codec.

        A `thorough` codec finds every fault, but is slow to set up, so it waits for one.
        """
        self._records = [cls for cls in records if "__attrs_attrs__" in vars(cls)]
        # Leaving defaults out keeps files short, and TOML could not hold a None.
        self._converter = converter = Converter(
            forbid_extra_keys=True, omit_if_default=True, detailed_validation=thorough
        )
        for scalar in (int, str, bool):
            converter.register_structure_hook(scalar, _exactly)
        converter.register_structure_hook_factory(attrs.has, self._table_reader)
        converter.register_unstructure_hook_factory(attrs.has, self._table_writer)
        converter.register_structure_hook_factory(_is_sequence, self._list_reader)
        converter.register_structure_hook_factory(_is(dict), self._mapping_reader)
        converter.register_structure_hook_func(_is(Literal), _one_of)
        converter.register_structure_hook_func(_is_pair, _pair)
        converter.register_unstructure_hook_func(_is_pair, list)
        converter.register_structure_hook(Localized, _localized)
        converter.register_unstructure_hook(Localized, _write_localized)
        converter.register_unstructure_hook_factory(_is_sequence, self._list_writer)
        for family in (Event, Phase, Question, Step):
            self._tag(family, {cls.kind: cls for cls in self._records if issubclass(cls, family)})

    def write(self, value: object, as_type: Any = None) -> Any:
        return self._converter.unstructure(value, as_type)

    def read(self, data: object, as_type: type[T], place: str = "") -> T:
        with suppress(Exception):  # whatever it is, the thorough reading meets it again
            return self._converter.structure(data, as_type)
        try:
            return self._thorough.structure(data, as_type)
        except (ExceptionGroup, InvalidError, ForbiddenExtraKeysError) as error:
            raise InvalidContentError(_problems(error, place)) from error

    @cached_property
    def _thorough(self) -> Converter:
        return Codec(self._records, thorough=True)._converter

    def _table_reader(self, cls: Any) -> Callable[[Any, Any], Any]:
        # Made on first use, since cattrs asks for those of all fields, and most are left out.
        reader = cache(partial(self._converter.gen_structure_attrs_fromdict, cls))
        return lambda data, _cls: reader()(_exactly(data, dict), cls)

    def _table_writer(self, cls: Any) -> Callable[[Any], Any]:
        writer = cache(partial(self._converter.gen_unstructure_attrs_fromdict, cls))
        return lambda record: writer()(record)

    def _list_reader(self, cls: Any) -> Callable[[Any, Any], Any]:
        if self._converter.detailed_validation:
            return self._read_list_thoroughly
        as_list = list[get_args(cls)[0]]  # type: ignore[misc,valid-type]
        read = self._converter.get_structure_hook(as_list)
        return lambda data, _cls: tuple(read(_counted(data, list), as_list))

    def _read_list_thoroughly(self, data: Any, cls: Any) -> tuple[Any, ...]:
        """Read a list, and unlike cattrs stop at more faults than will be told."""
        part, items, errors, faults = get_args(cls)[0], [], [], 0
        for index, item in enumerate(_counted(data, list)):
            try:
                items.append(self._converter.structure(item, part))
            except Exception as error:
                error.add_note(IterableValidationNote("", index, part))
                errors.append(error)
                if (faults := faults + _faults_in(error)) > MOST_PROBLEMS:
                    break
        if errors:
            raise IterableValidationError("", errors, cls)
        return tuple(items)

    def _mapping_reader(self, cls: Any) -> Callable[[Any, Any], Any]:
        read = self._converter.gen_structure_mapping(cls)
        return lambda data, _cls: read(_counted(data, dict), cls)

    def _list_writer(self, cls: Any) -> Callable[[Any], Any]:
        write = self._converter.get_unstructure_hook(get_args(cls)[0])
        return lambda items: [write(item) for item in items]

    def _tag(self, family: type[Record], kinds: dict[str, type[Record]]) -> None:
        """Read and write a family of records by their `kind`.

        Hooks for a member are made on first use: a campaign meets only a few of them.
        """

        def write(record: Record) -> dict[str, Any]:
            return {"kind": record.kind, **self._converter.unstructure(record)}

        def read(data: Any, _cls: Any) -> Record:
            fields = dict(_exactly(data, dict))
            kind = fields.pop("kind", "")
            if not isinstance(kind, str) or kind not in kinds or kinds[kind] is family:
                cause = _("unknown kind “{kind}”", kind=str(kind))
                raise InvalidError(join((cause, suggestion(str(kind), kinds)), ". "))
            return self._converter.structure(fields, kinds[kind])

        self._converter.register_unstructure_hook_func(lambda cls: cls is family, write)
        self._converter.register_structure_hook_func(lambda cls: cls is family, read)


class SharingCodec(Codec):
    """Converts successive states, and makes a record and its table only once each.

    The same record is always written as the same table, which is read back as that very record.
    So tables are shared as records are, and must never be changed in place.
    """

    def __init__(self, records: Iterable[type[Record]] = ()) -> None:
        # By the id of the table. It is held here until its record goes, so no other can get its id.
        self._written_from: dict[int, tuple[Any, ref[Any]]] = {}
        super().__init__(records)

    def _table_writer(self, cls: Any) -> Callable[[Any], Any]:
        write = super()._table_writer(cls)

        @per_record
        def write_once(record: Any) -> Any:
            table = write(record)
            written, key = self._written_from, id(table)
            written[key] = table, ref(record, lambda _gone: written.pop(key, None))
            return table

        return write_once

    def _table_reader(self, cls: Any) -> Callable[[Any, Any], Any]:
        read = super()._table_reader(cls)

        def read_once(table: Any, _cls: Any) -> Any:
            known = self._written_from.get(id(table))
            record = known[1]() if known else None
            return record if type(record) is cls else read(table, cls)

        return read_once


def _is_sequence(cls: Any) -> bool:
    return get_origin(cls) is tuple and get_args(cls)[-1] is ...


def _is(origin: Any) -> Callable[[Any], bool]:
    return lambda cls: get_origin(cls) is origin


def _is_pair(cls: Any) -> bool:
    return bool(cls == tuple[int, int])


def _mismatch(expected: Text, value: object) -> InvalidError:
    return InvalidError(mismatch(expected, value))


def _one_of(value: Any, cls: Any) -> Any:
    if not any(type(value) is type(known) and value == known for known in get_args(cls)):
        raise _mismatch(join(get_args(cls), " / "), value)
    return value


def _pair(value: Any, _cls: Any) -> tuple[int, ...]:
    if type(value) is not list or [type(part) for part in value] != [int, int]:
        raise _mismatch(PAIR, value)
    return tuple(value)


def _localized(value: Any, _cls: Any) -> Localized:
    """Read a text in its languages. A text in one language may be written as a plain string."""
    if type(value) is str:
        return Localized(value)
    if type(value) is not dict or not value.keys() <= {"en", "ru", "forms"}:
        raise _mismatch(TWO_LANGUAGES, value)
    words = Localized(*(_exactly(value.get(key, ""), str) for key in ("en", "ru", "forms")))
    if words.forms and (cause := forms_problem(words)):
        raise InvalidError(cause)
    return words


def _write_localized(words: Localized) -> str | dict[str, str]:
    if words.forms:
        return {"en": words.en, "ru": words.ru, "forms": words.forms}
    return {"en": words.en, "ru": words.ru} if words.ru else words.en


def _exactly(value: Any, cls: type) -> Any:
    if type(value) is not cls:
        raise _mismatch(EXPECTED[cls], value)
    return value


def _counted(value: Any, cls: type) -> Any:
    if len(_exactly(value, cls)) > MOST_ITEMS:
        raise InvalidError(too_long(len(value), MOST_ITEMS))
    return value


def _faults_in(error: BaseException) -> int:
    return sum(map(_faults_in, error.exceptions)) if isinstance(error, ExceptionGroup) else 1


def _problems(error: BaseException, place: str) -> Iterator[Text]:
    if isinstance(error, ClassValidationError):
        fields, others = error.group_exceptions()
        for inner, field in fields:
            yield from _problems(inner, f"{place}.{field.name}".lstrip("."))
        for inner in others:
            yield from _problems(inner, place)
        return
    if isinstance(error, IterableValidationError):
        for inner, item in error.group_exceptions()[0]:
            yield from _problems(inner, f"{place}[{item.index}]")
        return
    if isinstance(error, ForbiddenExtraKeysError):
        known = attrs.fields_dict(get_origin(error.cl) or error.cl)
        yield from (join((place, unknown_key(k, known)), ": ") for k in sorted(error.extra_fields))
        return
    cause: Text = str(error)
    if isinstance(error, InvalidError):
        cause = error.text
    elif isinstance(error, KeyError):
        cause = MISSING
    yield join((place, cause), ": ")


PLAIN = Codec()  # for records with no tagged unions; shared, since its hooks are slow to make
