"""Reads the study's kernels, and plants their bugs.

A file in kernels/ holds `ref`, `original` and some `rewrite_*`, each ending with a brace at the start of a line.
Two kinds of comment are data:

    // bug KIND: OLD ==> NEW       OLD occurs once in `original`; "KIND #2" picks the second of several
    // flags: WORDS                what a user could not avoid telling Kiln
"""

import re
import shlex
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Iterator

KERNEL = re.compile(r"^(?:__)?kernel .*?void (\w+)\(.*?^}\n", re.MULTILINE | re.DOTALL)
BUG = re.compile(r"// bug (?P<kind>[\w-]+)(?: #(?P<which>[1-9]))?: (?P<old>.+?) ==> ?(?P<new>.*)")
FLAGS = re.compile(r"^// flags: (.*)", re.MULTILINE)
DATA = re.compile(r"^// (?:bug|flags)\b.*\n", re.MULTILINE)


class Role(Enum):
    ORIGINAL = "originals"
    BUG = "bugs"
    REWRITE = "rewrites"


@dataclass(frozen=True)
class Subject:
    name: str
    role: Role
    kernel: str
    source: str  # `ref` and this kernel alone, which builds soonest
    flags: list[str]
    change: str = ""


def plant(line: str, original: str) -> str:
    bug = BUG.fullmatch(line)
    if not bug or bug["old"] == bug["new"]:
        raise ValueError(f"not a substitution: {line}")
    places = list(re.finditer(re.escape(bug["old"]), original))
    which = int(bug["which"] or 1)
    if len(places) < which or (len(places) > 1 and not bug["which"]):
        raise ValueError(f"{len(places)} places match: {line}")
    place = places[which - 1]
    return original[: place.start()] + bug["new"] + original[place.end() :]


def read_file(path: Path) -> Iterator[Subject]:
    text = path.read_text()
    kernels = {match[1]: match[0] for match in KERNEL.finditer(text)}
    shared = KERNEL.sub("", DATA.sub("", text)).strip() + "\n\n" + kernels.pop("ref") + "\n"
    flags = shlex.split(" ".join(FLAGS.findall(text)))
    for kernel, code in kernels.items():
        role = Role.ORIGINAL if kernel == "original" else Role.REWRITE
        yield Subject(f"{path.stem}/{kernel}", role, kernel, shared + code, flags)
    for number, line in enumerate(re.findall(r"^// bug\b.*", text, re.MULTILINE), 1):
        mutant = shared + plant(line, kernels["original"])
        yield Subject(f"{path.stem}/bug{number}", Role.BUG, "original", mutant, flags, line.removeprefix("// bug "))


def read_all() -> list[Subject]:
    paths = sorted((Path(__file__).parent / "kernels").glob("*.cl"))
    return [subject for path in paths for subject in read_file(path)]
