"""Reads JSON as people write it, and says exactly what is wrong with the rest.

Clean input takes msgspec's own fast path. Anything else is walked beside its type, which mends
letter case, stray spaces and numbers written as text, or finds the field at fault.
"""

import re
import unicodedata
from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect

from app.cards.encoding import encoding_of
from app.contract.errors import BadInput, echo, not_among

T = TypeVar("T")
E = TypeVar("E", bound=StrEnum)

_SYNONYMS = {
    "gy": "graveyard",
    "defence": "defense",
    "facedown": "set",
    "mainphase1": "main1",
    "mainphase2": "main2",
    "extradeck": "extra",
}
_BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_SEPARATORS = re.compile(r"[\s_/&-]+")
_WHOLE_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,18}|[0-9]{1,3}(?:,[0-9]{3}){1,5})")


def read_as(shape: type[T], data: object, whole: str) -> T:
    """JSON text, or data already decoded, as `shape`. `whole` names it in an error."""
    try:
        if isinstance(data, bytes):
            return msgspec.json.decode(data, type=shape)
        return msgspec.convert(data, shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        plain = load_json(data, whole) if isinstance(data, bytes | str) else data
    try:
        return msgspec.convert(_tidy(plain, _type_info(cast(type, shape)), ""), shape)
    except BadInput as error:
        raise BadInput(error.field.lstrip(".") or whole, error.problem, error.suggestions) from None
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadInput(whole, f"{error}.") from None


def read_choice(choices: type[E], typed: str, field: str) -> E:
    """One of an enum's values, from a query string or a form."""
    return choices(_choice(typed, [choice.value for choice in choices], field))


def load_json(data: bytes | str, whole: str) -> Any:
    text = (data if isinstance(data, str) else _decoded(data, whole)).lstrip("\ufeff").rstrip("\x1a")
    if not text.strip():
        raise BadInput(whole, "It is empty. Send a JSON object.")
    encoded = text.encode(errors="replace")
    try:
        return msgspec.json.decode(encoded)
    except RecursionError:
        raise BadInput(whole, "It is nested too deeply. Send a plain JSON object.") from None
    except msgspec.DecodeError as error:
        cause, _, offset = str(error).removeprefix("JSON is malformed: ").partition(" (byte ")
        before = encoded[: int(offset.rstrip(")"))] if offset else encoded
        lines = before.decode(errors="ignore").split("\n")
        place = f"line {len(lines)}, column {len(lines[-1]) + 1}"
        mend = "Check the commas, quotes and brackets there."
        raise BadInput(whole, f"It is not valid JSON at {place}: {cause.lower()}. {mend}") from None


def _decoded(data: bytes, whole: str) -> str:
    try:
        return data.decode(encoding_of(data, older=["cp1252"]))
    except UnicodeError:
        raise BadInput(whole, "It is not text in an encoding that we know. Save it as UTF-8.") from None


@cache
def _type_info(shape: type) -> inspect.Type:
    return inspect.type_info(shape)


def _bare(kind: inspect.Type) -> inspect.Type:
    return _bare(kind.type) if isinstance(kind, inspect.Metadata) else kind


def _tidy(value: Any, kind: inspect.Type, path: str) -> Any:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    match kind := _bare(kind):
        case inspect.UnionType():
            return _union(value, [_bare(member) for member in kind.types], path)
        case inspect.StructType():
            return _object(value, kind, path)
        case inspect.EnumType():
            return _choice(value, [member.value for member in kind.cls], path)
        case inspect.LiteralType():
            return _choice(value, map(str, kind.values), path)
        case inspect.VarTupleType() | inspect.ListType():
            return _list(value, kind, path)
        case inspect.DictType():
            return _mapping(value, kind, path)
        case inspect.BoolType():
            return _boolean(value, path)
        case inspect.IntType():
            return _integer(value, kind, path)
        case inspect.StrType():
            return _text(value, kind, path)
    return value


def _squeezed(value: object) -> str:
    return _SEPARATORS.sub("", unicodedata.normalize("NFKC", str(value)[:200]).lower())


def _blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def _described(value: object) -> str:
    if isinstance(value, dict | list | tuple):
        return "an object" if isinstance(value, dict) else "a list"
    return "null" if value is None else echo(value)


def _union(value: Any, members: list[inspect.Type], path: str) -> Any:
    present = [member for member in members if not isinstance(member, inspect.NoneType)]
    if _blank(value) and len(present) < len(members):
        return None
    tagged = {str(one.tag): one for one in present if isinstance(one, inspect.StructType) and one.tag}
    if not tagged or not isinstance(value, dict):
        return _tidy(value, present[0], path)
    tag_field = next(iter(tagged.values())).tag_field
    tag = next((given for name, given in value.items() if _squeezed(name) == tag_field), None)
    if _blank(tag):
        raise BadInput(f"{path}.{tag_field}", f"It is missing. Use one of: {', '.join(tagged)}.")
    return _object(value, tagged[_choice(tag, tagged, f"{path}.{tag_field}")], path)


def _object(value: Any, kind: inspect.StructType, path: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise BadInput(path, f"Give an object in braces, not {_described(value)}.")
    fields = {_squeezed(field.encode_name): field for field in kind.fields}
    tidied: dict[str, Any] = {kind.tag_field: kind.tag} if kind.tag_field else {}
    for name, given in value.items():
        if (spelt := _squeezed(name)) == kind.tag_field:
            continue
        if (field := fields.get(spelt)) is None:
            names = [known.encode_name for known in kind.fields]
            raise not_among(f"{path}.{echo(name)[1:-1]}", "There is no such field.", name, names)
        place = f"{path}.{field.encode_name}"
        if field.encode_name in tidied:
            raise BadInput(place, "It is given twice. Keep one.")
        if field.required or not _blank(given):
            tidied[field.encode_name] = _tidy(given, field.type, place)
    for field in kind.fields:
        if field.required and field.encode_name not in tidied:
            raise BadInput(f"{path}.{field.encode_name}", "It is missing. Add it.")
    return tidied


def _choice(value: Any, choices: Iterable[str], path: str) -> str:
    spellings = {_squeezed(choice): choice for choice in choices}
    if not isinstance(value, dict | list | tuple | None):
        spelt = _squeezed(value)
        shortened = re.sub("(?:phase|zone|position|step|summon)$", "", spelt)
        for form in (spelt, shortened):
            if found := spellings.get(form) or spellings.get(_SYNONYMS.get(form, "")):
                return found
    raise not_among(path, f"It cannot be {_described(value)}.", _described(value), spellings.values())


def _list(value: Any, kind: inspect.CollectionType, path: str) -> list[Any]:
    if isinstance(value, str | int) and isinstance(_bare(kind.item_type), inspect.StrType):
        value = [value]
    if not isinstance(value, list | tuple):
        raise BadInput(path, f"Give a list in square brackets, not {_described(value)}.")
    _check_size(len(value), kind.max_length, "entries", path)
    return [_tidy(item, kind.item_type, f"{path}[{index}]") for index, item in enumerate(value)]


def _mapping(value: Any, kind: inspect.DictType, path: str) -> dict[Any, Any]:
    if not isinstance(value, dict):
        raise BadInput(path, f"Give an object in braces, not {_described(value)}.")
    _check_size(len(value), kind.max_length, "entries", path)
    keyed = {_tidy(name, kind.key_type, path): given for name, given in value.items()}
    return {name: _tidy(given, kind.value_type, f"{path}.{name}") for name, given in keyed.items()}


def _boolean(value: Any, path: str) -> bool:
    if not isinstance(value, str | int) or (found := _BOOLEANS.get(str(value).strip().lower())) is None:
        raise BadInput(path, f"Give true or false, not {_described(value)}.")
    return found


def _integer(value: Any, kind: inspect.IntType, path: str) -> int:
    if isinstance(value, str) and _WHOLE_NUMBER.fullmatch(
        digits := unicodedata.normalize("NFKC", value).strip()
    ):
        value = int(digits.replace(",", ""))
    if isinstance(value, bool) or not isinstance(value, int):
        raise BadInput(path, f"Give a whole number, not {_described(value)}.")
    if (kind.ge is not None and value < kind.ge) or (kind.le is not None and value > kind.le):
        raise BadInput(path, f"Give a number from {kind.ge} to {kind.le}.")
    return value


def _text(value: Any, kind: inspect.StrType, path: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise BadInput(path, f"Give text in quotes, not {_described(value)}.")
    text = str(value).strip()
    if kind.min_length and not text:
        raise BadInput(path, "It is empty. Fill it in.")
    _check_size(len(text), kind.max_length, "characters", path)
    return text


def _check_size(size: int, most: int | None, unit: str, path: str) -> None:
    if most is not None and size > most:
        raise BadInput(path, f"It has {size} {unit}, and the limit is {most}. Shorten it.")
