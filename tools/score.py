"""Score the case files against a fresh server with the full catalog, and compare with recorded floors."""

import argparse
import gzip
import json
import math
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from tools.server import JUDGECALL, environment_in, serving

FLOORS = Path(__file__).resolve().parent.parent / ".ci" / "score-floors.json"
RULES_SUFFIX = " --rules"
# Room for the odd case to move in a file of thousands. A file at 100% must stay there.
SLACK = 0.2
_ROW = re.compile(r"^\S+ +(\d+) +([\d.]+)% +([\d.]+)% +([\d.]+)%(?: +([\d.]+)%)?$", re.MULTILINE)
_QUESTIONS_ROW = re.compile(
    r"^\S+ +(\d+) +([\d.]+)% +([\d.]+)% +([\d.]+)% +\S+ +(?:([\d.]+)%|-)$", re.MULTILINE
)


class Score(NamedTuple):
    answers: int
    right: float
    unsure: float
    wrong: float
    aside: float | None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="case files to score, such as sim-windows; by default all")
    parser.add_argument(
        "--shared", type=Path, default=Path("../shared"), help="holds cases/, data/ and tools/"
    )
    parser.add_argument("--english-only", action="store_true", help="without Japanese text or archetypes")
    parser.add_argument("--url", help="score this running server instead")
    parser.add_argument("--check", action="store_true", help="fail if a score is below its floor")
    parser.add_argument("--record", action="store_true", help="make these scores the floors")
    options = parser.parse_args()

    shared = options.shared.resolve()
    every = [*sorted(shared.glob("cases/*.jsonl")), *sorted(shared.glob("questions/*.jsonl"))]
    files = [path for path in every if path.stem in (options.names or [path.stem])]
    if not files:
        parser.error(f"no such case files in {shared / 'cases'}. Name their folder: make score SHARED=PATH")
    if options.url:
        scores = score_all(shared, files, options.url)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            environment = environment_in(Path(scratch))
            cards = shared / "data" / "cards.json.gz"
            if options.english_only:
                cards = english_only(cards, Path(scratch) / "english.json")
            subprocess.run([JUDGECALL, "cards", "import", cards], env=environment, check=True)
            with serving(Path(scratch), environment, workers=2) as server:
                scores = score_all(shared, files, server.url)

    print_table(scores)
    floors = json.loads(FLOORS.read_text())
    if options.record:
        floors |= {name: floor_under(score) for name, score in scores.items()}
        lines = (f"  {json.dumps(name)}: {json.dumps(floor)}" for name, floor in sorted(floors.items()))
        FLOORS.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    drops = dropped(scores, floors)
    print(*drops, sep="\n")
    return int(bool(drops) and options.check)


def english_only(cards: Path, target: Path) -> Path:
    """The same cards, with no more than a simulator's database gives."""
    entries = json.loads(gzip.decompress(cards.read_bytes()))
    for entry in entries:
        entry["series"] = []
        for field in ("text", "pendulum_effect"):
            entry[field] = {"en": entry.get(field, {}).get("en")}
    target.write_text(json.dumps(entries))
    return target


def score_all(shared: Path, files: list[Path], url: str) -> dict[str, Score]:
    questions = [path for path in files if path.parent.name == "questions"]
    files = [path for path in files if path not in questions]
    box = [sys.executable, str(shared / "tools" / "score-box"), "--url", url]
    typed = {path.stem: score_questions([*box, str(path)]) for path in questions}
    runs = {path.stem: [str(path)] for path in files}
    runs |= {path.stem + RULES_SUFFIX: [str(path), "--rules"] for path in files if names_rules(path)}
    scorer = [sys.executable, str(shared / "tools" / "score"), "--url", url]
    with ThreadPoolExecutor(2) as pool:
        scores = pool.map(lambda run: score_one([*scorer, *run]), runs.values())
        return dict(zip(runs, scores, strict=True)) | typed


def score_questions(command: list[str]) -> Score:
    """A rash answer, to a question that has none, counts as wrong."""
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if not (row := _QUESTIONS_ROW.search(done.stdout)):
        raise SystemExit(f"The scorer failed: {done.stdout}{done.stderr}")
    return Score(int(row[1]), float(row[2]), float(row[3]), float(row[4]) + float(row[5] or 0), None)


def names_rules(path: Path) -> bool:
    return any(json.loads(line).get("rule") for line in path.read_text("utf-8").split("\n") if line.strip())


def score_one(command: list[str]) -> Score:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if not (row := _ROW.search(done.stdout)):
        raise SystemExit(f"The scorer failed: {done.stdout}{done.stderr}")
    return Score(int(row[1]), float(row[2]), float(row[3]), float(row[4]), float(row[5]) if row[5] else None)


def print_table(scores: dict[str, Score]) -> None:
    print(f"{'file':32}" + "".join(f"{column:>8}" for column in Score._fields))
    for name, (answers, *shares) in scores.items():
        print(f"{name:32}{answers:8}" + "".join(f"{share:7.1f}%" for share in shares if share is not None))


def floor_under(score: Score) -> dict[str, float]:
    slack = 0 if score.right == 100 else SLACK
    return {"right": round(max(score.right - slack, 0), 1), "wrong": round(score.wrong + slack, 1)}


def dropped(scores: dict[str, Score], floors: dict[str, dict[str, float]]) -> list[str]:
    drops = []
    for name, score in scores.items():
        floor = floors.get(name, {"right": 0, "wrong": math.inf})
        if score.right < floor["right"]:
            drops.append(f"{name}: {score.right}% right is under its floor of {floor['right']}%.")
        if score.wrong > floor["wrong"]:
            drops.append(f"{name}: {score.wrong}% wrong is over its ceiling of {floor['wrong']}%.")
    return drops


if __name__ == "__main__":
    sys.exit(main())
