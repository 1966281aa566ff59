"""Holds today's Kiln to what each release read and wrote. A release's folder is never edited."""

import csv
import json
import os
import re
import shutil
from collections import defaultdict
from pathlib import Path

from harness import TESTS, KilnTest, main

RELEASES = sorted(path.parent for path in TESTS.glob("release/*/commands.txt"))

# What does not depend on the machine or the wording. Every other member is held to its type.
SAME_VALUES = re.compile(r"format|results\.(status|setting|variant|n|launches|printed)|results\.arguments\..*"
                         r"|results\.outputs\.(?!tolerance\.reason).*|results\.diagnostics\.(line|severity)")


def members(node, path="", found=None):
    """Every value of a document by its dotted path, with the items of a list under one path."""
    found = defaultdict(list) if found is None else found
    if isinstance(node, list):
        for item in node:
            members(item, path, found)
    elif isinstance(node, dict):
        for name, value in node.items():
            inner = f"{path}.{name}".lstrip(".")
            found[inner].append(type(value)() if isinstance(value, (list, dict)) else value)
            if isinstance(value, (list, dict)):
                members(value, inner, found)
    else:
        found[path + "[]"].append(node)
    return found


def types(values):
    return {float if type(value) is int else type(value) for value in values if value is not None}


class Releases(KilnTest):
    def each(self):
        """Makes a copy of each release's folder the one that commands run in."""
        self.assertTrue(RELEASES)
        scratch = self.folder
        for release in RELEASES:
            self.folder = shutil.copytree(release, scratch / release.name)
            yield release

    def assert_keeps(self, stored, today):
        stored, today = members(json.loads(stored)), members(json.loads(today))
        for path, values in stored.items():
            if not path.endswith("[]"):  # a list of notes, say, may be empty today
                self.assertIn(path, today)
            if SAME_VALUES.fullmatch(path):
                self.assertEqual(today[path], values, path)
            elif types(values) and types(today[path]):
                self.assertEqual(types(today[path]), types(values), path)

    def test_files_end_as_they_did(self):
        for release in self.each():
            with self.subTest(release.name):
                self.passes_tests(self.folder)

    def test_files_open_whole(self):
        def settings(path):
            return sorted(re.findall(r"^([\w.-]+) *= *(.*)", path.read_text(), re.MULTILINE))

        for _ in self.each():
            for path in sorted(self.folder.rglob("*.kiln")):
                copy = path.with_stem("copy of " + path.stem)
                self.kiln("run", path, "--write", copy)
                self.assertEqual(settings(copy), settings(path), path.name)

    def output_of(self, words):
        """A capture's is in a file, since its program owns standard output."""
        hosts = Path(os.environ["KILN_CAPTURED_HOST"]).parent
        done = self.kiln(*words, env={"XDG_CACHE_HOME": str(self.folder / "cache"), "PATH": f"{hosts}:{os.environ['PATH']}"})
        return (self.folder / "capture/capture.json").read_text() if words[0] == "capture" else done.stdout

    def test_output_keeps_its_members(self):
        for release in self.each():
            for line in (release / "commands.txt").read_text().splitlines():
                name, *words = line.split()
                with self.subTest(line):
                    stored = (release / "output" / name).read_text()
                    today = self.output_of(words)
                    if name.endswith(".json"):
                        self.assert_keeps(stored, today.replace(f"{self.folder}/", ""))
                    else:
                        self.assertLessEqual(*(set(next(csv.reader(text.splitlines()))) for text in (stored, today)))

    def test_commands_keep_their_options(self):
        for release in RELEASES:
            for line in (release / "options.txt").read_text().splitlines():
                command, *options = line.split()
                done = self.kiln(command, "--help")
                self.assertEqual(done.returncode, 0, command)
                self.assertEqual(set(options) - set(re.findall(r"-[\w-]+", done.stdout)), set(), command)


if __name__ == "__main__":
    main()
