"""Which encoding a file was saved in."""

from collections.abc import Collection

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


def encoding_of(saved: bytes, older: Collection[str]) -> str:
    """Unicode, or one of the `older` encodings. What is not text fails when it is decoded."""
    import chardet  # Most processes never read a file.

    found = chardet.detect(
        saved,
        include_encodings=[*_UNICODE, *older],
        no_match_encoding="cp932" if "cp932" in older else "utf-8",
        compat_names=False,
        max_bytes=len(saved) + 1,
    )
    return found["encoding"] or "utf-8"
