import subprocess
import sys

_IN_A_WORKER = """
from enum import Enum
from http import HTTPStatus
from app.cli.tuning import loading_a_worker
from app.effects.terms import Zone

with loading_a_worker():
    Odd = Enum("Odd", ["name", "value"])
print(Zone.HAND, Zone["HAND"], Zone("hand"), HTTPStatus.OK.value, Odd.value.name, hasattr(Zone, "NOWHERE"))
"""


def test_enums_behave_as_ever_in_a_tuned_worker():
    said = subprocess.check_output([sys.executable, "-c", _IN_A_WORKER], text=True)
    assert said.split() == ["hand", "hand", "hand", "200", "value", "False"]
