"""Bring each language's .po file into line with the strings in the code and the templates.

A string that is gone is dropped, and a new or changed one is left empty for a translator.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from re import findall

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.frontend import parse_mapping_cfg
from babel.messages.pofile import read_po, write_po

from app.wording.language import DEFAULT_LANGUAGE, LANGUAGES, LOCALE, catalogue_path

ROOT = Path(__file__).resolve().parent.parent
TRANSLATED = [language for language in LANGUAGES if language != DEFAULT_LANGUAGE]

_KEYWORDS = {**DEFAULT_KEYWORDS, "say": None, "BadList": None}
_SEARCHED = ("app", "templates")
_HEADER = "# judgecall's pages and reasons. The translations are model-made.\n"


def source_strings() -> Catalog:
    with (ROOT / "babel.cfg").open(encoding="utf-8") as file:
        methods, options = parse_mapping_cfg(file)  # type: ignore[no-untyped-call]
    strings = Catalog(project="judgecall", charset="utf-8")
    found = extract_from_dir(ROOT, methods, options, _KEYWORDS, directory_filter=_is_searched)
    for path, _line, message, _comments, context in found:
        strings.add(message, locations=[(path, None)], context=context)  # type: ignore[list-item]
    return strings


def _is_searched(folder: str) -> bool:
    return Path(folder).relative_to(ROOT).parts[0] in _SEARCHED


def read_catalogue(language: str) -> Catalog:
    if not (path := catalogue_path(language)).is_file():
        return Catalog(language, project="judgecall", charset="utf-8", header_comment=_HEADER, fuzzy=False)
    with path.open("rb") as file:
        return read_po(file, locale=language, abort_invalid=True)


def faults(strings: Catalog, catalogue: Catalog) -> Iterator[str]:
    """Each string that is not translated, or whose translation would not take the same values."""
    for source in (message for message in strings if message.id):
        english = _forms(source.id)
        translated: Message | None = catalogue.get(english[0], source.context)
        if translated is None or translated.fuzzy or not all(_forms(translated.string)):
            yield f"not translated: {english[0]}"
            continue
        wanted = _placeholders(english[-1])
        forms = [_placeholders(form) for form in _forms(translated.string)]
        # A singular may leave its count out: "one card".
        if forms[-1] != wanted or any(not form <= wanted for form in forms):
            yield f"placeholders differ: {english[0]}"


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def _placeholders(text: str) -> set[str]:
    """A lone % counts too, since it would break the formatting. A name may be repeated freely."""
    return set(findall(r"%\(\w+\)[sd]|%%?|</?\w+", text))


def update(language: str, strings: Catalog) -> Catalog:
    catalogue = read_catalogue(language)
    catalogue.update(strings, no_fuzzy_matching=True, update_creation_date=False)
    LOCALE.mkdir(exist_ok=True)
    with catalogue_path(language).open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    return catalogue


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", help=f"of {', '.join(TRANSLATED)}; all by default")
    parser.add_argument("--check", action="store_true", help="list what is missing, and change nothing")
    options = parser.parse_args()
    if unknown := set(options.languages) - set(TRANSLATED):
        parser.error(f"there is no language {min(unknown)!r}; use {', '.join(TRANSLATED)}")
    strings, is_complete = source_strings(), True
    for language in options.languages or TRANSLATED:
        found = list(
            faults(strings, read_catalogue(language) if options.check else update(language, strings))
        )
        print(f"{language}: {len(strings) - len(found)} of {len(strings)} strings")
        for fault in found if options.check else ():
            print(f"  {fault}")
        is_complete &= not found
    raise SystemExit(options.check and not is_complete)


if __name__ == "__main__":
    main()
