"""The judge of answers: what it gives, and what it cannot be fooled by."""

import shutil
import signal
import subprocess
import time
import unittest

from harness import KILN, ROOT, blocks, main, needs_recorder
from assignment import ANSWERS, ASSIGNMENT, BODY, REFERENCE, RIGHT, SECRET, SETTINGS, STARTER, MarkingTest, kernel

NO_CHECKER = {"KILN_CHECKER": "/no/such/library.so"}
DOUBLING = "kernel void twice(global const {0} *x, global {0} *y) {{ int i = get_global_id(0); y[i] = {1}; }}"


@needs_recorder
class Marks(MarkingTest):
    def test_each_kind_of_answer_has_its_mark_with_any_number_of_jobs(self):
        self.hand_in(*ANSWERS)
        marks = self.marks()
        self.assertEqual({name: (mark["score"], mark["status"]) for name, mark in marks.items()},
                         {f"{name}.cl": (score, status) for name, (_, score, status) in ANSWERS.items()})
        self.assertIn("in is x, x is y, count is n, shared is tile", marks["renamed.cl"]["feedback"])
        self.assertEqual(self.marks("--jobs", 5), marks)

    def test_what_is_faulty_or_endless_is_never_launched(self):
        def launched():  # PoCL links a kernel for its first launch
            self.marks(env={"POCL_CACHE_DIR": str(self.folder / "cache")})
            return list(self.folder.glob("cache/**/smooth.so"))

        self.hand_in("racy", "wild", "endless")
        self.assertFalse(launched())
        self.hand_in("wrong")
        self.assertTrue(launched())

    def test_a_time_out_decides_nothing(self):
        self.write("task/task.kiln", ASSIGNMENT + "timeout = 0.000001\n")
        self.hand_in("right")
        self.write("class/late.cl", kernel("for (volatile int k = n; k == 1;) {}\n    " + BODY))
        marks = self.marks()
        self.assertEqual([(mark["score"], mark["status"]) for mark in marks.values()], [(85, "timed-out"), (100, "verified")])
        self.assertRegex(marks["late.cl"]["feedback"], r"n = 1\. A work-group was still running after 5,000,000 instructions")

    def test_a_stray_read_gives_the_same_each_time(self):
        code = "kernel void k(global const float *x, global float *y) {{ int i = get_global_id(0); y[i] = x[i] - {}; }}"
        self.write("task/starter.cl", code.format(0))
        self.write("task/task.kiln", "[experiment]\nsource = starter.cl\nsize = 500\narg.x = random(-100,100)\ncount.x = n\ncount.y = n\n"
                                     "expect.y = x[i] - (i >= 64 ? x[i-64] : 0)\n")
        for copy in range(3):
            self.write(f"class/{copy}.cl", code.format("x[i - 64]"))
        self.assertEqual(list(self.scores().values()), [60] * 3)

    def test_a_flood_of_faults_does_not_silence_the_checks_that_follow(self):
        self.write("class/flood.cl", kernel("for (int k = 1; k < 100; k++)\n        y[0] = x[-k];"))
        feedback = self.marks()["flood.cl"]["feedback"]
        self.assertIn("Unsafe", feedback)
        self.assertNotIn("found no", feedback)

    def test_stated_weights_are_followed(self):
        self.write("task/task.kiln", ASSIGNMENT + "weight.right = 1\nWeight.Limits = 2\n")
        self.hand_in("costly", "fragile", "idle")
        self.assertEqual(self.scores(), {"costly.cl": 33.3, "fragile.cl": 100, "idle.cl": 0})

    def test_a_table_of_fixed_length_spares_no_answer_the_other_sizes(self):
        code = "kernel void k(global const float *x, global const float *table, global float *y, int n) " \
               "{{ int i = get_global_id(0); if (i < {}) y[i] = x[i] + table[{}]; }}"
        settings = "[experiment]\nsource = starter.cl\nsize = 100\narg.n = n\ncount.x = n\ncount.y = n\ncount.table = 4\n" \
                   "global = 32*ceil(n/32)\nlocal = 32\nexpect.y = x[i]+table[{}]\n"
        for index, formula in [("i % 4", "i%4"), ("i / 32", "floor(i/32)")]:  # the second is too short for a larger size
            self.write("task/starter.cl", code.format("n", 0))
            self.write("task/task.kiln", settings.format(formula))
            self.write("class/right.cl", code.format("n", index))
            self.write("class/fixed.cl", code.format("n && n == 100", index))
            self.assertEqual(self.scores(), {"fixed.cl": 80, "right.cl": 100})

    def test_a_large_assignment_is_simulated_small(self):
        self.write("task/task.kiln", ASSIGNMENT.replace("size = 256", "size = 1Mi"))
        self.hand_in("right", "racy", "endless")
        marks = self.marks()
        self.assertEqual([mark["score"] for mark in marks.values()], [10, 70, 100])
        self.assertIn("made smaller for the simulator", marks["endless.cl"]["feedback"])

    def test_an_answer_may_be_saved_in_any_way(self):
        self.write("class/ann/UTF16.CL", RIGHT.replace("\n", "\r\n").encode("utf-16"))
        self.write("class/bo/mine.txt", b"\xef\xbb\xbf// \xc3\xa9\r" + RIGHT.replace("\n", "\r").encode())
        self.write("class/bo/a.kiln", "[Experiment]\nSource = C:\\Users\\bo\\mine.txt\nnonsense = 1\n")
        self.write("class/cy/a.KILN", "[experiment]\nagainst = mine.py\nlimit.global-reads = 9\nsave.y = taken.npy\ncode = "
                   + ANSWERS["costly"][0].replace("\n", "\\n"))
        self.write("class/cy/mine.py", "open('ran', 'w')")
        self.assertEqual(self.scores(), {"ann/UTF16.CL": 100, "bo/a.kiln": 100, "cy/a.KILN": 70})
        self.assertNotIn("several answers", self.notes)
        self.write("class/ann/old.cl", "")
        self.assertEqual(self.scores()["ann/old.cl"], 0)
        self.assertIn("several answers, each with its own row: ann.", self.notes)
        self.assertFalse([*self.folder.rglob("ran"), *self.folder.rglob("*.npy")])

    def test_parameters_may_move_but_not_change(self):
        for name, old, new in [("moved", "global const float *x, global float *y", "global float *y, constant float *x"),
                               ("own-tile", ", local float *tile)\n{", ")\n{ local float tile[64];"),
                               ("retyped", "float *y", "int *y"), ("shorter", ", int n, local float *tile)\n{", ", local float *tile)\n{ int n = 256;")]:
            self.write(f"class/{name}.cl", RIGHT.replace(old, new))
        marks = self.marks()
        self.assertEqual([mark["score"] for mark in marks.values()], [100, 100, 0, 0])
        self.assertIn("another type for y", marks["retyped.cl"]["feedback"])

    def test_a_starter_need_not_build(self):
        self.write("task/starter.cl", STARTER.replace("{}", "{ ??? }"))
        self.hand_in("right", "renamed")
        self.assertEqual(self.scores(), {"renamed.cl": 100, "right.cl": 100})

    def test_a_sample_or_python_may_be_the_reference(self):
        self.write("sample.kiln", "[experiment]\nsample = vadd\nsize = 1000\n")
        naive = (ROOT / "kernels/vadd/naive.cl").read_text()
        self.write("class/right.cl", naive)
        self.write("class/wrong.cl", naive.replace("] + ", "] - "))
        self.assertEqual(self.scores(task="sample.kiln"), {"right.cl": 100, "wrong.cl": 10})
        shutil.rmtree(self.folder / "class")
        self.write("task/secret.py", "import numpy\ndef reference(x, n):\n    return {'y': x - x[numpy.arange(n) // 64 * 64]}\n")
        self.write("task/task.kiln", SETTINGS.replace("against-global = n", "against = secret.py"))
        self.hand_in("renamed", "racy")
        self.assertEqual(self.scores(), {"racy.cl": 70, "renamed.cl": 100})


@needs_recorder
class FreshInputs(MarkingTest):
    def doubling(self, kind, settings, **answers):
        self.write("task/starter.cl", DOUBLING.format(kind, "0"))
        self.write("task/task.kiln", f"[experiment]\nsource = starter.cl\nsize = 64\ncount.x = n\ncount.y = n\n{settings}\n")
        for name, formula in answers.items():
            self.write(f"class/{name}.cl", DOUBLING.format(kind, formula))
        return list(self.scores().values())

    def test_a_formula_is_no_secret(self):
        for kind in ["int", "float"]:
            self.assertEqual(self.doubling(kind, "arg.x = i\nexpect.y = 2*x[i]", knows="x[i] + i", reads="2 * x[i]"), [10, 100])

    def test_random_numbers_are_none_either(self):
        self.write("task/starter.cl", DOUBLING.format("int", "0"))
        first = self.outcome("ran", "run", "--code", DOUBLING.format("int", "x[0]"), "-a", "x=random(0,999)")["outputs"][0]["samples"][0]["value"]
        self.assertEqual(self.doubling("int", "arg.x = random(0,999)\nexpect.y = x[i]+x[0]", knows=f"x[i] + {first}"), [10])

    def test_where_none_can_be_made_an_answer_must_still_read(self):
        self.assertEqual(self.doubling("int", "arg.x = i\nexpect.y = 2*i", knows="2 * i", reads="2 * x[i]"), [10, 100])
        self.assertIn("no fresh inputs for x", self.notes)

    def test_a_permutation_stays_one(self):
        self.write("task/starter.cl", scatter := DOUBLING.format("int", "i").replace("y[i]", "y[x[i]]"))
        self.write("task/task.kiln", "[experiment]\nsource = starter.cl\nsize = 64\narg.x = n-1-i\ncount.x = n\ncount.y = n\nexpect.y = x[i]\n")
        self.write("class/a.cl", scatter)
        self.assertEqual(self.scores(), {"a.cl": 100})


class HiddenReference(MarkingTest):
    def assert_nothing_leaks(self):
        for page in self.folder.glob("marks/**/*.*"):
            self.assertTrue(page.is_dir() or SECRET not in page.read_text(), page)

    def test_no_spelling_of_include_reaches_it(self):
        path = self.folder / "task/reference.cl"
        spellings = [f'#include "{path}"', '#include "reference.cl"', "#include <task/reference.cl>", f'#import "{path}"',
                     f'#define WHERE "{path}"\n#include WHERE', f'%: /* \n */ inc\\\nlude_next "{path}"', f'??=\u00a0include "{path}"',
                     f'#\\u00A0include "{path}"', f'#if __has_include("{path}")\n#define plain(...)\n#endif', f'#embed "{path}"',
                     f'#warning /*\n#include "{path}"\n// */', f'// \\\n/*\n#include "{path}"\n// */']
        for number, spelling in enumerate(spellings):
            self.write(f"class/{number}.cl", spelling + "\n" + kernel("plain(x, y, n);"))
        self.assertEqual({mark["status"] for mark in self.marks().values()}, {"build-failed"})
        self.assert_nothing_leaks()

    def test_the_starters_own_headers_may_be_included(self):
        self.write("task/common.h", "#define FIRST 0\n")
        self.write("task/starter.cl", '#include "common.h"\n' + STARTER)
        self.write("class/a.cl", '#include "common.h"\n// #include "more.h" is important\n' + RIGHT.replace("[0]", "[FIRST]"))
        self.assertEqual(self.scores(), {"a.cl": 100})

    def test_one_in_the_starter_can_be_neither_called_nor_replaced(self):
        self.write("task/starter.cl", REFERENCE + STARTER)
        self.write("task/task.kiln", SETTINGS + "against = plain\n")
        self.hand_in("right")
        self.write("class/calls.cl", kernel("plain(x, y, n);"))
        self.write("class/replaces.cl", REFERENCE.replace("] - x", "] + x").replace(SECRET, "k") + ANSWERS["wrong"][0])
        marks = self.marks()
        self.assertEqual([mark["status"] for mark in marks.values()][:2], ["build-failed", "wrong"])
        self.assertEqual(marks["right.cl"]["score"], 100)
        self.assert_nothing_leaks()

    def test_its_own_files_are_no_answers(self):
        self.write("task/thief.kiln", "[experiment]\nsource = reference.cl\n")
        document, _ = self.document("mark", "task/task.kiln", "task")
        self.assertEqual([(mark["file"], mark["score"]) for mark in document["answers"]], [("thief.kiln", 0)])


class Surroundings(MarkingTest):
    def test_without_oclgrind_it_says_what_was_not_judged(self):
        self.write("task/task.kiln", ASSIGNMENT + "timeout = 5\n")
        self.hand_in("endless", "right", "wild")
        marks = self.marks(env=NO_CHECKER)
        self.assertEqual([(mark["score"], mark["status"], mark["safe"]) for mark in marks.values()],
                         [(18.2, "timed-out", None), (100, "unsupported", None), (18.2, "crashed", None)])
        self.assertIn("Safety and limits were not judged", self.notes)
        self.assertIn("limits were not judged", marks["right.cl"]["feedback"])

    def test_without_oclgrind_only_an_assignments_limits_are_skipped(self):
        def outcomes(path):
            return {result["outcome"] for result in self.document("test", path, env=NO_CHECKER)[0]["results"]}

        copy = shutil.copytree(ROOT / "data/lessons/01-first-kernel", self.folder / "copy")
        self.assertEqual([outcomes("01-first-kernel"), outcomes(copy)], [{"passed", "skipped"}] * 2)
        self.outcome("verified", "run", copy / "solution.kiln", env=NO_CHECKER, says="limits were not checked")
        (copy / "solution.kiln").write_text((copy / "solution.kiln").read_text().replace("weight.", "# "))
        self.assertEqual(outcomes(copy), {"passed", "skipped", "failed"})

    def test_stopping_leaves_the_earlier_sheet(self):
        self.write("marks/marks.csv", "earlier")
        self.hand_in("endless", "right")
        process = subprocess.Popen([KILN, "mark", "task/task.kiln", "class"], cwd=self.folder, stderr=subprocess.PIPE)
        process.stderr.readline()
        time.sleep(0.5)
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=60)
        self.assertIn(process.returncode, [130, -signal.SIGINT])
        self.assertEqual((self.folder / "marks/marks.csv").read_text(), "earlier")

    @unittest.skipUnless(shutil.which("bwrap"), "Bubblewrap is not installed")
    def test_the_manuals_sandbox_works(self):
        shutil.move(self.folder / "task/task.kiln", self.folder)
        for name in ["starter.cl", "reference.cl"]:
            shutil.move(self.folder / "task" / name, self.folder)
        self.write("answers/a.cl", RIGHT)
        (recipe,) = (block for block in blocks("docs/marking.md", "sh") if "bwrap" in block)
        shutil.copy(KILN, self.folder)
        self.assertIn("1 answer marked", self.output("sh", "-c", recipe.replace(" kiln mark", " ./kiln mark")))
        self.assertIn("a.cl,100,", (self.folder / "marks/marks.csv").read_text())


if __name__ == "__main__":
    main()
