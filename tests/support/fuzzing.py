"""Seeded damage to good input, and a guard against hangs. `make fuzz` runs the same tests for longer."""

import os
import random
import signal
from contextlib import contextmanager

ROUNDS = int(os.environ.get("JUDGECALL_TEST_ROUNDS", "1"))
SEED = os.environ.get("JUDGECALL_TEST_SEED", "1")
# Of processor time, and far above what any input takes: this catches hangs, and measures nothing.
HANG_SECONDS = 20

AWKWARD = [
    *("", " ", "\0", "\t", "\r\n", "\ufeff", "\u202e", "\u2028", "\U0001f0cf", "İ", "ß", "ﷺ", "é"),
    *("0", "-1", "²", "①", "٣", "１", "1e9", "nan", "2147483648", "9" * 20, "9" * 5000),
    *(
        '"',
        "'",
        "\\",
        "%",
        "%(card)s",
        "%00",
        "{{ 7 }}",
        "<blink>",
        "..",
        "/",
        "//",
        ":",
        ";",
        ",",
        "(",
        ")",
        "[",
    ),
    *("null", "Token", "token", "●", "「", "데미지 스텝", "ダメージステップ"),
]
ODD_VALUES = [None, True, 0, -1, 1.5, 10**9, 10**30, [], {}, [None], [[]], {"": {}}]


def chance_for(name):
    return random.Random(f"{SEED} {name}")


def mangled(text, chance, others=()):
    """The text after one to three slips: words dropped, repeated, swapped, cut, or brought from `others`."""
    words = text.split(" ")
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(words) + 1)
        end = start + chance.randint(1, 4)
        match chance.randrange(6):
            case 0:
                del words[start:end]
            case 1:
                words[start:end] *= chance.choice((2, 3, 12, 60))
            case 2:
                words[start:end] = words[start:end][::-1]
            case 3:
                words[start : start + 1] = ["".join(words[start : start + 1])[:3] + chance.choice(AWKWARD)]
            case 4:
                words.insert(start, chance.choice(AWKWARD))
            case _:
                other = chance.choice(others or [text]).split(" ")
                words[start:] = other[chance.randrange(len(other)) :]
    return " ".join(words)


def damaged(data, chance):
    """Bytes as a bad disk or a wrong encoding would leave them."""
    data = bytearray(data)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(data) + 1)
        patch = chance.choice((chance.randbytes(2), chance.choice(AWKWARD).encode(), data[at : at + 9] * 40))
        data[at : at + chance.choice((0, 1, 8, len(data)))] = patch
    return bytes(data)


def bent(value, chance):
    """JSON with one value, at any depth, replaced, dropped or misnamed."""
    if not isinstance(value, dict | list) or not value or chance.random() < 0.1:
        return chance.choice(chance.choice((AWKWARD, ODD_VALUES)))
    copy = value.copy()
    key = chance.choice(list(copy)) if isinstance(copy, dict) else chance.randrange(len(copy))
    if chance.random() < 0.9:
        copy[key] = bent(copy[key], chance)
    elif isinstance(copy, dict):
        copy[mangled(key, chance)] = copy.pop(key)
    else:
        del copy[key]
    return copy


class Hang(BaseException):
    """Not an Exception, so that no handler in the code under test can swallow it."""


@contextmanager
def trying(given, seconds=HANG_SECONDS):
    """Stops a hang, and names the input in any failure."""

    def stop(*_):
        raise Hang

    usual = signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    except Hang as hang:
        raise AssertionError(f"It hung on {given!r:.3000}") from hang
    except Exception as error:
        error.add_note(f"Given {given!r:.3000}")
        raise
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, usual)
