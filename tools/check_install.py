"""Install judgecall as a user would, in an empty environment, and use it from outside the checkout."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from html import unescape
from pathlib import Path

from tools.server import environment_in, fetch, serving

CHECKOUT = Path(__file__).resolve().parent.parent
LANGUAGES = ("en", "es", "ja", "ko", "pt")
FEWEST_STARTER_CARDS = 250
FIRST_PAGES = ("/", "/cards/Honest", "/?q=Can+Honest+be+activated+in+the+Damage+Step")
MOST_PAGES = 150
SITUATION = {
    "cards": [
        {"id": "attacker", "card": "Blue-Eyes White Dragon", "seat": "1", "zone": "monster"},
        {"id": "trap", "card": "Mirror Force", "seat": "2", "zone": "spell_trap"},
    ],
    "attack": {"attacker": "attacker", "target": None},
}
_LINK = re.compile(r'(?:href|src)="(/(?!/)[^"#]*)')


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--git", action="store_true", help="install the last commit by its git URL, not a wheel"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        command = install(f"git+{CHECKOUT.as_uri()}" if options.git else build_wheel(folder), folder)
        with serving(folder, environment_in(folder), command) as server:
            check_api(server.url)
            pages = {language: visit_pages(server.url, language) for language in LANGUAGES}
    print(f"The installed judgecall judges, and serves pages and files: {pages}.")


def build_wheel(folder: Path) -> str:
    """Through the source archive, so that a file missing from either shows."""
    subprocess.run([sys.executable, "-m", "build", "--quiet", "--outdir", folder, CHECKOUT], check=True)
    return str(next(folder.glob("*.whl")))


def install(package: str, folder: Path) -> Path:
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    pip = [str(folder / "venv/bin/python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--constraint", CHECKOUT / "constraints.txt", package], cwd=folder, check=True)
    return folder / "venv/bin/judgecall"


def check_api(url: str) -> None:
    health = json.loads(fetch(f"{url}/healthz"))
    require(health["cards"] >= FEWEST_STARTER_CARDS, f"Too few starter cards: {health}")
    ruling = json.loads(fetch(f"{url}/api/v1/judge", json.dumps(SITUATION).encode()))
    verdicts = {card["id"]: card["verdict"] for card in ruling["now"]["cards"]}
    require(verdicts["trap"] == "yes", f"A wrong ruling: {verdicts}")


def visit_pages(url: str, language: str) -> int:
    """Follow links to every kind of page and file, a few of each kind. An error status raises."""
    paths, kinds = list(FIRST_PAGES), list[str]()
    for path in paths:
        try:
            page = fetch(url + path, language=language).decode(errors="replace")
        except OSError as error:
            raise SystemExit(f"{path} in {language}: {error}") from None
        if path == "/":
            require(f'lang="{language}"' in page, f"The first page is not in {language}.")
        for link in map(unescape, _LINK.findall(page)):
            kind = link if link.startswith("/static/") else re.split(r"[/?]", link)[1]
            if (
                link not in paths
                and "lang=" not in link
                and kinds.count(kind) < 3
                and len(paths) < MOST_PAGES
            ):
                paths.append(link)
                kinds.append(kind)
    return len(paths)


def require(holds: bool, fault: str) -> None:
    if not holds:
        raise SystemExit(fault)


if __name__ == "__main__":
    main()
