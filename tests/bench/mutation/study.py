"""The mutation study: how many planted bugs Kiln stops, and how many right kernels it blames.

The labels (bug, right) are model-labelled. Each kernel is judged against its file's `ref`, with no settings but
the file's flags. The study fails only when it could not be carried out, as when a mutant does not build.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from subjects import Role, Subject, read_all

BLAMING = {"wrong", "overrun", "unsafe", "crashed", "timed-out"}
UNTRIED = {"build-failed", "no-device", "cancelled"}


@dataclass(frozen=True)
class Judge:
    label: str
    kiln: str
    command: str


@dataclass(frozen=True)
class Verdict:
    judge: Judge
    subject: Subject
    status: str
    message: str
    seconds: float

    @property
    def outcome(self) -> str:
        if self.status in BLAMING:
            return "stopped" if self.subject.role is Role.BUG else "blamed"
        return "escaped" if self.status == "verified" and self.subject.role is Role.BUG else self.status

    @property
    def is_right(self) -> bool:
        return self.outcome in ("stopped", "verified")


def ask(judge: Judge, subject: Subject) -> Verdict:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "subject.cl"
        source.write_text(subject.source)
        words = [judge.kiln, judge.command, str(source), "-k", subject.kernel, "--against", "ref", "--json"]
        began = time.perf_counter()
        answer = subprocess.run(words + subject.flags, capture_output=True, text=True, check=False)
        seconds = time.perf_counter() - began
    try:
        result = json.loads(answer.stdout)["results"][0]
    except (ValueError, LookupError):
        sys.exit(f"{subject.name}: {judge.label} gave no result (exit status {answer.returncode})\n{answer.stderr}")
    return Verdict(judge, subject, result["status"], result["message"], seconds)


def print_misjudged(verdict: Verdict) -> None:
    subject = verdict.subject
    print(f"{verdict.judge.label}: {verdict.outcome}: {subject.name} {subject.change}".rstrip())
    print(f"    {verdict.message}", flush=True)


def print_totals(judge: Judge, verdicts: list[Verdict]) -> None:
    for role in Role:
        outcomes = Counter(v.outcome for v in verdicts if v.judge is judge and v.subject.role is role)
        total = sum(outcomes.values())
        shares = ", ".join(f"{count} {outcome} ({count / total:.1%})" for outcome, count in outcomes.most_common())
        if total:
            print(f"{judge.label}, {total} {role.value}: {shares}")


def print_times(verdicts: list[Verdict]) -> None:
    for role in Role:
        stressed = [v for v in verdicts if v.judge.command == "stress" and v.subject.role is role]
        if stressed:
            median = statistics.median(v.seconds for v in stressed)
            slowest = max(stressed, key=lambda v: v.seconds)
            print(f"stress of {role.value}: median {median:.1f} s, at most {slowest.seconds:.1f} s ({slowest.subject.name})")


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kiln")
    parser.add_argument("names", nargs="*", help="parts of names, such as softmax, /bug, /rewrite or heat/bug3")
    parser.add_argument("--baseline", metavar="KILN", help="another release, whose run is tried too")
    parser.add_argument("--only", choices=["run", "stress"], help="leave out the other command")
    parser.add_argument("--jobs", type=int, default=1, help="kernels at once; more than 1 distorts the times")
    return parser.parse_intermixed_args()


def choose_judges(options: argparse.Namespace) -> list[Judge]:
    judges = [Judge("stress", options.kiln, "stress"), Judge("run", options.kiln, "run")]
    if options.baseline:
        judges.append(Judge("baseline run", options.baseline, "run"))
    return [judge for judge in judges if options.only in (None, judge.command)]


def main() -> None:
    options = read_options()
    judges = choose_judges(options)
    subjects = [s for s in read_all() if any(name in s.name for name in options.names or [""])]
    trials = [(judge, subject) for subject in subjects for judge in judges]
    if not trials:
        sys.exit("No kernel matches.")
    verdicts = []
    with ThreadPoolExecutor(options.jobs) as pool:
        for verdict in pool.map(lambda trial: ask(*trial), trials):
            verdicts.append(verdict)
            if not verdict.is_right:
                print_misjudged(verdict)
    print()
    for judge in judges:
        print_totals(judge, verdicts)
    print_times(verdicts)
    if untried := sorted({v.subject.name for v in verdicts if v.status in UNTRIED}):
        sys.exit(f"The study is at fault: these did not build or run: {', '.join(untried)}")


if __name__ == "__main__":
    main()
