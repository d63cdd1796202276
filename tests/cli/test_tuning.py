import subprocess
import sys

_IN_A_WORKER = """
import enum
from app.cli.tuning import loading_a_worker

before = dict(vars(enum.EnumType))
with loading_a_worker():
    pass
print(before == dict(vars(enum.EnumType)))
"""


def test_a_tuned_worker_leaves_the_standard_library_as_it_is():
    assert subprocess.check_output([sys.executable, "-c", _IN_A_WORKER], text=True).strip() == "True"
