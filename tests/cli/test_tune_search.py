"""kiln tune: the search that a source declares, constraints, and the record."""

import fcntl
import json
import shutil
import signal
import subprocess
import time

from harness import EXIT_CODES, KILN, TESTS, main
from test_tune import ONE_GROUP, QUICK, TuneTest, by

DECLARING = """
    #include "a.h"
    #ifndef A
    #define A 2 // the first. tune: 1, 2, 3
    #endif
    #define AREA (A * B)
    // tune if: AREA != 6
    #if AREA == 6
    #error never built
    #endif
    kernel void k(global int *out, int m) { out[get_global_id(0)] = m; }"""

HEADER = """
    #ifdef cl_khr_byte_addressable_store
    #ifndef B
    #define B 1 // tune: 1, 2
    #endif
    #else
    #define B 1
    #endif"""

FAILING = """
    #include "a.h"
    #if P == 2
    #error no
    #endif
    kernel void k(global const int *in, global int *out) { out[get_global_id(0)] = in[0] + (P == 3); }"""


def pairs(document):
    return sorted("".join(axis["values"][at] for axis, at in zip(document["axes"], result["point"])) for result in document["results"])


class Declaring(TuneTest):
    def words(self):
        self.write("a.h", HEADER)
        return [self.write("a.cl", DECLARING), "-n", 4, "-a", "m=n/2"]

    def test_the_source_gives_the_search(self):
        document = self.tune(*self.words(), *ONE_GROUP)
        self.assertEqual([axis["name"] for axis in document["axes"]], ["A", "B"])
        self.assertEqual(pairs(document), ["11", "12", "21", "22", "31"])
        self.assertEqual((document["end"], document["untried"]), ("complete", 0))
        self.assertEqual([result["settings"] for result in document["results"] if result["untuned"]], [{}])

    def test_param_replaces_it_and_constraints_add_up(self):
        document = self.tune(*self.words(), "--local", 2, "--param", "B=1,2,3", "--constraint", "lx <= m", "--constraint", "lx >= B || B == 3")
        self.assertEqual(pairs(document), ["11", "12", "22"])

    def test_refusals(self):
        for constraint, phrase in [("A == 3 && B == 2", "“B == 2” as well as the others, such as “AREA != 6” of a.cl:7."),
                                   ("C < 2", "“C” is not a known name"), ("A = 1", "In the constraint “A = 1”")]:
            self.outcome("refused", "tune", *self.words(), *ONE_GROUP, *QUICK, "--constraint", constraint, says=phrase)
        self.write("a.h", HEADER.replace("1, 2", "1,, 2"))
        self.outcome("refused", "tune", "a.cl", "-n", 4, *QUICK, says="a.h:4: A value of B is empty")

    def test_a_stand_in_meets_them_too(self):
        self.write("a.h", "")
        document = self.tune(self.write("a.cl", FAILING.replace("P == 2", "P == 2 || !P")), "-n", 4, *ONE_GROUP,
                             "--param", "P=2,1", "--constraint", "P != 2 && n > 1")
        self.assertEqual(by("define.P", document), {"1": "ran"})

    def test_stand_ins_come_from_the_whole_space(self):
        source = self.write("a.cl", "#if A == 0\n#error no\n#endif\nkernel void k(global int *out) { out[get_global_id(0)] = 1; }")
        document = self.tune(source, "-n", 4, *ONE_GROUP, "--param", "A=0,1", "--param", "B=1,2,3,4,5,6,7,8")
        self.assertEqual(document["winner"]["settings"]["define.A"], "1")

    def test_the_sources_own_values_stand_in(self):
        source = self.write("a.cl", "#ifndef P\n#define P 2 // tune: 2, 1\n#endif" + FAILING)
        self.write("a.h", "")
        document = self.tune(source, "-n", 4, *ONE_GROUP)
        self.assertEqual(sorted(result["status"] for result in document["results"]), ["build-failed", "ran"])
        self.assert_noted(document, "fails as it was given")

    def test_a_stand_in_is_not_held_to_the_starting_work_group(self):
        source = self.write("a.cl", "kernel void k(global int *out) { out[get_global_id(0)] = U; }")
        document = self.tune(source, "-n", 4, "--param", "U=1", "--local", 2, "--constraint", "lx == 4")
        self.assertEqual(sorted(result["settings"]["local"] for result in document["results"]), ["2", "4"])

    def test_real_numbers_divide_as_in_c(self):
        source = self.write("a.cl", "#define TWO 2.0\n#define H (S / 2)\n#define Q (U / TWO)\nkernel void k(global int *out) { out[get_global_id(0)] = 1; }")
        document = self.tune(source, "-n", 4, *ONE_GROUP, "-D", "S=1.5", "-D", "U=1", "--param", "S=0.5,1.5", "--param", "U=1,2",
                             "--constraint", "H > 0 && Q == 0.5")
        self.assertEqual(pairs(document), ["0.51", "1.51"])


class Record(TuneTest):
    def setUp(self):
        super().setUp()
        self.write("a.cl", FAILING)
        self.write("a.h", "")
        self.write("in.csv", "1\n2\n3\n4\n")
        self.words = ["a.cl", "-a", "in=@in.csv", *ONE_GROUP, "-D", "P=0", "--record", "a.jsonl"]
        self.record = self.folder / "a.jsonl"

    def lines(self):
        return [json.loads(line) for line in self.record.read_text().splitlines() if line]

    def assert_refused_untouched(self, phrase, *words):
        before = self.record.read_bytes()
        self.outcome("refused", "tune", *QUICK, *self.words, "--param", "P=0", *words, says=phrase)
        self.assertEqual(self.record.read_bytes(), before)

    def test_it_goes_on_with_more_values_after_a_torn_line(self):
        self.tune(*self.words, "--param", "P=0,1,2,3")
        self.assertEqual(len(self.lines()), 5)
        self.record.write_bytes(self.record.read_bytes().replace(b"\n", b"\r\n\r\n") + b'{"settings":{"define.P":"4"},"sta')
        document = self.tune(*self.words, "--param", "P=4,3,2,1,0", "--param", "Q=1", "--jobs", 2, "--constraint", "P != 1")
        self.assertEqual(by("define.P", document, "recorded"), {"0": False, "2": False, "3": False, "4": False})
        document = self.tune(*self.words, "--param", "P=5,3,2,1,0")
        self.assertEqual(by("define.P", document), {"0": "ran", "1": "ran", "2": "build-failed", "3": "wrong", "5": "ran"})
        self.assertEqual(by("define.P", document, "recorded"), {"0": False, "1": False, "2": True, "3": True, "5": False})
        self.assertIn("element 0 is 2", by("define.P", document, "message")["3"])
        self.assertEqual(sorted(line["settings"]["define.P"] for line in self.lines()[1:] if len(line["settings"]) == 1), list("01235"))

    def test_a_recorded_time_wins_nothing(self):
        """The record says that the wrong one is right, and the fastest of all."""
        self.tune(*self.words, "--param", "P=0")
        with self.record.open("a") as record:
            record.write(json.dumps({**self.lines()[1], "settings": {"define.P": "3"}, "kernel_ns": 0}))
        unchecked = self.tune(*self.words, "--param", "P=0,3", budget=0.001)
        self.assertEqual((by("define.P", unchecked, "recorded")["3"], unchecked["winner"]["settings"]), (True, {"define.P": "0"}))
        self.assertEqual(by("define.P", self.tune(*self.words, "--param", "P=0,3")), {"0": "ran", "3": "wrong"})
        self.assertEqual([line["status"] for line in self.lines()[1:]], ["ran", "ran", "wrong"])

    def test_a_kill_loses_none_that_had_ended(self):
        words = [*QUICK, *self.words, "--param", "P=0,1,2,3", "--budget", 0, "--jobs", 2]
        with subprocess.Popen([KILN, "tune", *map(str, words)], cwd=self.folder, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None and not (self.record.exists() and self.record.read_text().count("\n") >= 3):
                time.sleep(0.01)
            process.send_signal(signal.SIGKILL)
        kept = self.record.read_text()
        self.assertEqual(len(self.tune(*words)["results"]), 4)
        self.assertTrue(self.record.read_text().startswith(kept))
        self.assertEqual(sorted(line["settings"]["define.P"] for line in self.lines()[1:]), list("0123"))

    def test_another_tunings_is_refused_by_name(self):
        self.tune(*self.words, "--param", "P=0")
        self.assert_refused_untouched("seed was not set, and is now 5", "--seed", 5)
        first = self.record.read_text()
        for name, text, phrase in [("a.cl", FAILING + "\n", "the source has changed"), ("a.h", "\n", "a.h has changed"),
                                   ("in.csv", "1\n2\n3\n5\n", "in.csv has changed"),
                                   ("a.jsonl", first.replace('"device":"', '"device":"X'), "the device was X"),
                                   ("a.jsonl", first.replace('"driver":"', '"driver":"X'), "the driver was X")]:
            before = (self.folder / name).read_bytes()
            self.write(name, text)
            self.assert_refused_untouched(phrase)
            self.write(name, before)
        for text, phrase in [(FAILING, "not a tuning's record"), ("one line", "not a tuning's record"), ('{"a": 1}', "not a tuning's record"),
                             (first.replace('"format":1', '"format":2'), "later Kiln"), (first + "{\n", "Line 3 of"),
                             (first + '{"settings":{},"status":"ran"}\n', "Line 3 of")]:
            self.write("a.jsonl", text)
            self.assert_refused_untouched(phrase)

    def test_it_needs_a_file_of_its_own(self):
        with self.record.open("w") as held:
            fcntl.flock(held, fcntl.LOCK_EX)
            self.assert_refused_untouched("Another tuning is writing")
        self.assert_refused_untouched("of its own", "--record", "b.kiln", "--write", "./b.kiln")
        self.assert_refused_untouched("not an ordinary file", "--record", ".")
        self.tune("a.cl", "-D", "P=0", "--record", "b.jsonl", "-k", "none", code=EXIT_CODES["refused"])
        self.assertFalse((self.folder / "b.jsonl").exists())

    def test_that_of_release_1_1(self):
        """Only its device and driver are this machine's."""
        self.folder = shutil.copytree(TESTS / "release/1.1", self.folder / "moved")
        device = self.outcome("built", "inspect", "experiments/tuned.kiln")["device"]
        self.record = self.folder / "experiments/tuned.jsonl"
        first, *rest = self.lines()
        first.update(device=device["name"], driver=f"{device['platform']} {device['driver']}")
        self.record.write_text("".join(json.dumps(line) + "\n" for line in [first, *rest]))
        document, _ = self.document("tune", "experiments/tuned.kiln", "--record", self.record, "--budget", 0.001)
        self.assertEqual((document["end"], len(document["results"])), ("complete", len(rest)))
        self.assertEqual(sorted(result["status"] for result in document["results"]), sorted(line["status"] for line in rest))


if __name__ == "__main__":
    main()
