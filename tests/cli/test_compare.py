"""kiln compare, and --cold. No test here depends on a time that is less than a hundredfold."""

import numpy

from harness import KilnTest, main

SCALE = """kernel void scale(global const float *x, global float *y, float a, int n)
{ int i = get_global_id(0); if (i < n) y[i] = a * x[i]; }
"""
RENAMED = """kernel void times(int count, global float *dst, float factor, global const float *src)
{ int i = get_global_id(0); if (i < count) dst[i] = factor * src[i]; }
"""
FOURS = """kernel void fours(global const float *x, global float *y, float a)
{ size_t i = get_global_id(0); vstore4(a * vload4(i, x), i, y); }
"""
# Its header says what it does.
BY_HEADER = """#include "how.h"
kernel void work(global int *out) { HOW; }
"""
SPEEDS = ["faster", "slower", "within-noise"]


class CompareTest(KilnTest):
    def compare(self, *words, code=0):
        document, done = self.document("compare", *words, "--budget", 0.02)
        self.assertEqual(done.returncode, code, document.get("comparison", document))
        self.old, self.new = document["results"]
        return document["comparison"]

    def same(self, *words):
        comparison = self.compare(*words)
        self.assertIn(comparison["outcome"], SPEEDS)
        self.assertEqual([output["sum"] for output in self.old["outputs"]][-1:], [output["sum"] for output in self.new["outputs"]][-1:])
        return " ".join(comparison["notes"])

    def differs(self, *words):
        comparison = self.compare(*words, code=1)
        self.assertEqual((comparison["outcome"], comparison["speedup"], comparison["interval"]), ("different-output", None, None))
        return comparison["message"]

    def refused(self, setting, *words):
        comparison = self.compare(*words, code=2)
        self.assertEqual((comparison["outcome"], self.new["setting"]), (None, setting))
        return comparison["message"]

    def experiment(self, name, source="scale.cl", **settings):
        lines = "".join(f"{key.replace('_', '.')} = {value}\n" for key, value in settings.items())
        return self.write(name, f"[experiment]\nsource = {source}\n{lines}")

    def checkout(self, folder, how):
        self.write(f"{folder}/how.h", f"#define HOW {how}\n")
        self.write(f"{folder}/work.cl", BY_HEADER)
        return self.experiment(f"{folder}/work.kiln", "work.cl", size=1, count_out=1)

    def setUp(self):
        super().setUp()
        self.write("scale.cl", SCALE)


class Answers(CompareTest):
    def test_two_checkouts_with_other_headers(self):
        quick = self.checkout("main", "out[0] = 7")
        slow = self.checkout("branch", "for (volatile int k = 0; k < 10000000; k++) {} out[0] = 7")
        comparison = self.compare(quick, slow, "--repeat", 20)
        self.assertEqual((comparison["outcome"], comparison["too_slow"]), ("slower", False))
        self.assertLess(comparison["interval"][0], comparison["speedup"])
        self.assertLess(comparison["speedup"], comparison["interval"][1])
        self.assertLess(self.old["time_ns"]["kernel_min"], self.new["time_ns"]["kernel_min"])
        self.assertEqual((self.old["repeats"], self.new["repeats"]), (2 * comparison["rounds"],) * 2)
        self.assertGreaterEqual(self.old["repeats"], 20)
        self.assertTrue(self.compare(quick, slow, "--repeat", 20, "--slower-than", "5%", code=1)["too_slow"])
        self.assertFalse(self.compare(quick, slow, "--slower-than", "1e12")["too_slow"])
        done = self.kiln("compare", slow, quick, "--repeat", 20, "--budget", 0.02, "--slower-than", 0)
        self.assertRegex(done.stdout, r"✓ Faster · The new side is [\d.]+× as fast, from [\d.]+× to [\d.]+×.\n.* matches the old output")
        self.assertEqual(done.returncode, 0)
        self.assertIn("is 8, and should be 7", self.differs(quick, self.checkout("bug", "out[0] = 8")))

    def test_a_side_that_fails_is_named(self):
        right = self.checkout("main", "out[0] = 7")
        for how, status, code in [("out[0] = ", "build-failed", 3), ("out[0] = 7; out[1] = 7", "overrun", 1),
                                  ("out[1L << 40] = 7", "crashed", 4), ("for (volatile int k = 1; k;) {}", "timed-out", 4)]:
            broken = self.checkout("broken", how)
            for side, pair in [("new", [right, broken]), ("old", [broken, right])][:1 + (status != "timed-out")]:
                with self.subTest(status=status, side=side):
                    comparison = self.compare(*pair, *(["--timeout", 3] if status == "timed-out" else []), code=code)
                    self.assertEqual((comparison["outcome"], getattr(self, side)["status"]), (None, status))
                    self.assertIn(f"In the {side} side", comparison["message"])

    def test_each_side_answers_to_its_own_reference_too(self):
        self.write("plus.cl", SCALE.replace("a * x", "a + x"))
        right = self.experiment("right.kiln", expect_y="a*x[i]")
        self.same(right, right)
        self.assertEqual((self.old["status"], self.new["status"]), ("verified", "verified"))
        self.assertIn("from the old output", self.differs(right, self.experiment("other.kiln", "plus.cl", expect_y="a+x[i]")))
        wrong = self.experiment("wrong.kiln", "plus.cl", expect_y="a*x[i]")
        self.assertIn("In the old side", self.differs(wrong, right))
        self.assertEqual(self.new["status"], "verified")
        self.assertIsNone(self.compare(wrong, wrong, code=1)["outcome"])

    def test_rounding_is_no_difference(self):
        self.write("sums.cl", """
            kernel void up(global const float *x, global float *y)
            { float s = 0; for (int k = 0; k < 999; k++) s += x[k]; y[get_global_id(0)] = s; }
            kernel void down(global const float *x, global float *y)
            { float s = 0; for (int k = 998; k >= 0; k--) s += x[k]; y[get_global_id(0)] = s; }""")
        words = ["sums.cl:up", "sums.cl:down", "-n", 4, "--count", "x=999", "-a", "x=random(0,1)"]
        self.assertIn(self.compare(*words)["outcome"], SPEEDS)
        self.assertEqual(self.new["outputs"][0]["tolerance"]["method"], "double")
        self.differs(*words, "--rtol", 0)

    def test_bad_words(self):
        for words, says in [(["scale.cl"], "two targets"), (["vadd", "vadd", "vadd"], "two targets"),
                            (["vadd", "vadd", "--slower-than", "-1"], "percentage"), (["vadd", "vadd", "-d", "all"], "one device"),
                            (["vadd:all", "vadd"], "one variant"), (["vadd", "saxpy"], "different work"),
                            (["vadd", "vadd", "--budget", "soon"], "seconds")]:
            self.outcome("refused", "compare", *words, says=says)


class Inputs(CompareTest):
    def test_renamed_and_reordered_parameters(self):
        self.write("renamed.cl", RENAMED)
        notes = self.same("scale.cl", "renamed.cl", "-a", "factor=3", "-a", "x=i+a", "--expect", "dst=factor*src[i]", "-n", 10)
        self.assertEqual((self.old["outputs"][0]["sum"], self.new["status"]), (225, "verified"))
        for pair in ["src is x", "dst is y", "factor is a", "count is n"]:
            self.assertIn(pair, notes)
        self.same(self.experiment("old.kiln", arg_x="random", arg_a=2),
                  self.experiment("new.kiln", "renamed.cl", arg_src="random", expect_dst="factor*src[i]"))

    def test_a_scalar_that_is_named_like_the_other_sides_array(self):
        self.write("blas.cl", RENAMED.replace("src", "a").replace("dst", "b"))
        for pair in [("scale.cl", "blas.cl"), ("blas.cl", "scale.cl")]:
            self.same(*pair, "-a", "factor=3", "-a", "x=i", "-n", 10)
            self.assertEqual(self.old["outputs"][0]["sum"], 135)
        stated = [self.experiment("scalar.kiln", size=10, arg_a=3), self.experiment("array.kiln", "blas.cl", arg_a="i")]
        for pair in [stated, stated[::-1]]:
            self.same(*pair)
            self.assertEqual(self.old["outputs"][0]["sum"], 135)

    def test_what_one_side_states_the_other_gets(self):
        numpy.save(self.folder / "x.npy", numpy.float32([1, 2, 3]))
        stated = self.experiment("stated.kiln", arg_x="@x.npy", arg_a=10)
        for pair in [(stated, self.experiment("guessed.kiln", seed=5)), (self.write("renamed.cl", RENAMED), stated)]:
            self.same(*pair)
            self.assertEqual((self.new["n"], self.new["outputs"][0]["sum"]), (3, 60))

    def test_inputs_that_differ_are_refused_by_name(self):
        for setting, old, new in [("size", 10, 20), ("arg.a", 2, 3), ("arg.x", "i", "i+(i==900)"), ("seed", 1, 2),
                                  ("count.x", 2000, 3000), ("cold", "yes", "no")]:
            with self.subTest(setting):
                pair = [self.experiment(f"{side}.kiln", **{"size": 1024, setting: value}) for side, value in [("a", old), ("b", new)]]
                self.assertIn("for both", self.refused(setting, *pair))
        self.same(self.experiment("a.kiln", arg_a=2, arg_x="i*2"), self.experiment("b.kiln", arg_a="4/2", arg_x="i+i"))
        self.refused("type.x", "scale.cl", self.write("int.cl", SCALE.replace("const float", "const int")))

    def test_vectors_cover_the_same_numbers(self):
        wide = SCALE.replace("float *", "float4 *")
        for source in [wide, wide.replace("i < n", "i < n / 4")]:
            self.same("scale.cl", self.write("wide.cl", source), "-n", 4096)
            self.assertEqual((self.old["n"], self.new["n"]), (4096, 1024))

    def test_a_guessed_range_is_no_grounds_for_blame(self):
        self.write("fours.cl", FOURS)
        self.same("scale.cl", "fours.cl")
        self.assertEqual(self.new["global"], [256])
        self.same("fours.cl", "scale.cl")
        self.assertEqual(self.old["global"], [256])

    def test_an_output_cannot_go_missing(self):
        self.write("both.cl", SCALE.replace("int n)", "int n, global int *z)").replace("if (i", "z[i] = i; if (i"))
        self.assertIn("writes z", self.differs("both.cl", "scale.cl"))
        self.differs("scale.cl", self.write("short.cl", SCALE.replace("i < n", "i < n - 1")))

    def test_zeros_do_not_hide_an_addition(self):
        self.write("adds.cl", SCALE.replace("y[i] =", "y[i] +="))
        self.differs("scale.cl", "adds.cl")
        self.assertIn("the same on zeros", self.same("adds.cl", "scale.cl"))

    def test_a_pipeline_against_one_kernel(self):
        self.write("steps.cl", """
            kernel void first(global const float *x, global float *between) { between[get_global_id(0)] = x[get_global_id(0)]; }
            kernel void second(global const float *between, global float *y, float a) { y[get_global_id(0)] = a * between[get_global_id(0)]; }""")
        self.same(self.write("steps.kiln", "[experiment]\nsource = steps.cl\n[step first]\n[step second]\n"), "scale.cl")

    def test_a_file_with_an_experiments_kernel_gets_its_settings(self):
        self.write("edit.cl", SCALE.replace("a * x[i]", "x[i] * a * ONE"))
        self.same(self.experiment("old.kiln", define_ONE=1, expect_y="a*x[i]", local=8), "edit.cl")
        self.assertEqual((self.new["status"], self.new["local"]), ("verified", [8]))
        self.same(self.experiment("plain.kiln"), self.experiment("grouped.kiln", local=8))
        self.assertEqual((self.old["local"], self.new["local"]), (None, [8]))

    def test_samples(self):
        self.same("vadd:naive", "vadd", "--variant", "tuned", "-n", 1000)
        self.assertEqual([(side["variant"], side["status"]) for side in [self.old, self.new]], [("naive", "verified"), ("tuned", "verified")])
        mine = "kernel void add(global const float *p, global const float *q, global float *r) { size_t i = get_global_id(0); r[i] = p[i] + q[i]; }"
        self.write("mine.cl", mine)
        self.same("vadd:naive", "mine.cl", "-n", 1000)
        self.same("mine.cl", "vadd:naive", "-n", 1000)
        self.differs("vadd:naive", self.write("minus.cl", mine.replace("+", "-")), "-n", 1000)


class Cold(CompareTest):
    def test_it_changes_only_the_times(self):
        words = ["scale.cl", "-a", "x=i", "-a", "a=2", "--expect", "y=2*i", "--bytes", "8*n", "--repeat", 2]
        warm = self.outcome("verified", "run", *words)
        cold = self.outcome("verified", "run", *words, "--cold", "--launches", 2, "--write", "cold.kiln")
        self.assertEqual([(result["cold"], result["in_cache"]) for result in [warm, cold]], [(False, True), (True, False)])
        self.assertIn("cold=yes", (self.folder / "cold.kiln").read_text())
        self.assertRegex(self.kiln("run", *words, "--report", "warm.html").stdout, r"fit in the cache(.|\n)*B/s.*in cache\n")
        self.assertIn("fit in the cache", (self.folder / "warm.html").read_text())
        self.assertRegex(self.kiln("run", "cold.kiln", "--report", "cold.html").stdout, r"was evicted(.|\n)* · cold\n")
        self.assertRegex((self.folder / "cold.html").read_text(), r"--cold --")

    def test_eviction_is_outside_the_timed_span(self):
        result = self.outcome("ran", "run", "scale.cl", "--cold", "--launches", 2, "--repeat", 1)
        times = result["time_ns"]
        self.assertEqual(times["total"], times["kernel_min"] + times["kernel_max"])

    def test_both_sides_are_cold(self):
        self.same(self.experiment("cold.kiln", cold="yes"), self.experiment("plain.kiln", seed=1))
        self.assertEqual((self.old["cold"], self.new["cold"]), (True, True))


if __name__ == "__main__":
    main()
