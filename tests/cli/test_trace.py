"""`kiln trace`: it finds an element's writer, and tells truly what that did."""

import re
import shlex

from harness import INPUTS, KilnTest, main_with_recorder

EARLY_STOP = [INPUTS / "inside" / "early-stop.cl", "-n", 32, "--local", 8, "-a", "in=i", "--count", "out=4"]
MISTAKES = INPUTS / "mistakes"


def lines(trace):
    return [step["line"] for step in trace["steps"]]


def accesses(trace, kind):
    return [access for step in trace["steps"] for access in step["accesses"] if access["kind"] == kind]


class TraceTest(KilnTest):
    def trace(self, *words, **options):
        return self.outcome("ran", "trace", *words, **options)["trace"]

    def source(self, text, *words, **options):
        return self.trace(self.write("k.cl", text), *words, **options)


class Steps(TraceTest):
    def test_a_reduction(self):
        trace = self.trace(*EARLY_STOP, "--element", "out=2", says="out[2] was written by work-item 16 on line 14.")
        self.assertEqual(trace["item"], [16, 0, 0])
        self.assertEqual(lines(trace), [5, 6, 7, 8, 9, 10, 11, 8, 9, 10, 11, 8, 13, 14])
        self.assertEqual([step["variables"].get("gap") for step in trace["steps"]], [None] * 3 + [4] * 4 + [2] * 4 + [1, None, None])
        read = [(each["array"], each["index"], each["value"], each["writer"] and (each["writer"]["item"][0], each["writer"]["line"]))
                for each in accesses(trace, "read")]
        self.assertEqual(read, [("in", 16, 16, None), ("tree", 4, 20, (20, 6)), ("tree", 0, 16, (16, 6)),
                                ("tree", 2, 18 + 22, (18, 10)), ("tree", 0, 16 + 20, (16, 10)), ("tree", 0, 76, (16, 10))])
        self.assertEqual(lines(self.trace(*EARLY_STOP, "--item", 5)), [5, 6, 7, 8, 9, 11, 8, 9, 11, 8, 13])
        self.assertRegex(self.kiln("trace", *EARLY_STOP, "--element", "out[2]").stdout,
                         r"10  tree\[me\] \+= tree\[me \+ gap\];\n +read tree\[4\] = 20, written by work-item 20 on line 6")

    def test_every_kind_of_variable(self):
        trace = self.source("""typedef struct { float x; short n[2]; } pair;
            void bump(int *p) { *p += 1; }
            kernel void k(global pair *out, pair given, global float4 *v) {
                uint big = -1; long low = -5; char c = -2; double d = 0.1; float f = 0.1f, unset;
                int3 three = (int3)(1, 2, 3); int some[3]; some[1] = 7;
                global float4 *p = v + 2; int count = 1;
                bump(&count);
                { int c = 9; *p = c; }
                out[1].x = given.x; }""", "-n", 4, "-a", "given.x=2.5", "-a", "given.n=[3,4]", "--item", 0)
        self.assertEqual(trace["steps"][-1]["variables"], {
            "out": "out", "v": "v", "given.x": 2.5, "given.n": [3, 4], "big": 2**32 - 1, "low": -5, "c": -2, "d": 0.1, "f": 0.1,
            "three": [1, 2, 3], "some": [None, 7, None], "p": "v+2", "count": 2})
        by_line = {step["line"]: step["variables"] for step in trace["steps"]}
        self.assertEqual((by_line[2], by_line[8]["c"]), ({"p": "private memory"}, 9))
        self.assertEqual([(each["array"], each["index"], each["value"]) for each in accesses(trace, "write")],
                         [("v", 2, [9, 9, 9, 9]), ("out.x", 1, 2.5)])

    def test_a_loop_on_one_line_and_jumps(self):
        trace = self.source("""kernel void k(global int *out) {
            int sum = 0;
            for (int i = 1; i < 4; i++) sum += i;
            while (true) {
                if (sum)
                    break;
            }
            if (sum == 6)
                return;
            out[0] = 1; }""", "-n", 1, "--item", 0)
        self.assertEqual(lines(trace), [2, 3, 3, 3, 3, 5, 6, 8, 9])
        self.assertEqual([step["variables"]["sum"] for step in trace["steps"][:5]], [0, 1, 3, 6, 6])

    def test_a_label(self):
        trace = self.source("kernel void k(global int *out) {\nint s = 0;\nagain: s++;\nif (s < 2) goto again;\nout[0] = s; }", "-n", 1, "--item", 0)
        self.assertEqual(lines(trace), [2, 3, 4, 3, 4, 5])

    def test_vectors_and_their_components(self):
        trace = self.source("""kernel void k(global int3 *a, global int4 *b, global int16 *c) {
            int4 v = (int4)(1, 2, 3, 4);
            a[1] = v.xyz; b[1] = v.wzyx; b[2].y = 5; c[0].sb = 6; }""", "-n", 4, "--item", 0)
        self.assertEqual([(each["array"], each["index"], each["value"]) for each in accesses(trace, "write")],
                         [("a", 1, [1, 2, 3, 0]), ("b", 1, [4, 3, 2, 1]), ("b.y", 2, 5), ("c.sb", 0, 6)])

    def test_a_value_with_several_writers(self):
        source = self.write("k.cl", """kernel void k(global int *out) {
            local int t[1]; local char *bytes = (local char *)t;
            bytes[get_local_id(0)] = 1; barrier(CLK_LOCAL_MEM_FENCE);
            out[get_local_id(0)] = bytes[1] + t[0]; }""")
        self.assertRegex(self.kiln("trace", source, "-n", 4, "--local", 4, "--item", 0).stdout,
                         r"= 1, written by work-item 1 .*\n.*= 16843009, written in part by work-item 0 ")

    def test_a_read_with_no_barrier_since_the_write(self):
        for barrier, ending in [("", ", with no barrier between"), ("barrier(CLK_LOCAL_MEM_FENCE);", "")]:
            source = self.write("k.cl", f"""kernel void k(global int *out) {{ local int t[4]; int i = get_local_id(0);
                t[i] = i; {barrier}
                out[i] = t[1] + t[i]; }}""")
            self.assertRegex(self.kiln("trace", source, "-n", 4, "--local", 4, "--item", 2).stdout,
                             rf"work-item 1 on line 2{ending}\n.*work-item 2 on line 2\n")

    def test_a_wide_store_shows_its_elements(self):
        trace = self.source("kernel void k(global uchar *out) { out[0] = 0; ((global uint *)out)[1] = 0x04030201; }",
                            "-n", 1, "--count", "out=8", "--type", "out=uchar", "--element", "out=6")
        self.assertEqual([(each["index"], each["value"]) for each in accesses(trace, "write")], [(0, 0), (4, [1, 2, 3, 4])])

    def test_a_return_changes_none_of_the_callers_variables(self):
        source = self.write("k.cl", """int f(int *p) { return ++*p; }
            kernel void k(global int *out) { int kept = 7, lent = 1;
            out[0] = f(&lent); }""")
        text = self.kiln("trace", source, "-n", 1, "--item", 0).stdout
        self.assertEqual((text.count("kept = 7   "), text.count("lent = 2")), (1, 1), text)

    def test_what_may_differ_from_the_run_is_said(self):
        for body, words, phrase in [("out[0] = 1;", ["--launches", 2], "first launch"),
                                    ("int a[2] = {0}; out[0] = a[out[0] + 2];", [], "reaches outside")]:
            source = self.write("k.cl", f"kernel void k(global int *out) {{ {body} }}")
            self.assertIn(phrase, self.outcome("ran", "trace", source, "-n", 4, "--item", 0, *words)["notes"][0])

    def test_a_long_trace_keeps_both_ends(self):
        trace = self.source("kernel void k(global int *out) {\nint s = 0;\nfor (int i = 0; i < 9000; i++)\ns += 2;\nout[0] = s; }",
                            "-n", 1, "--element", "out=0")
        self.assertEqual(len(trace["steps"]) + sum(step.get("skipped", 0) for step in trace["steps"]), 2 * 9000 + 3)
        self.assertEqual((len(trace["steps"]), trace["steps"][-1]["variables"]["s"]), (5000, 18000))

    def test_an_endless_kernel(self):
        result = self.outcome("ran", "trace", MISTAKES / "endless.cl", "-n", 4, "--item", 3)
        self.assertTrue(result["trace"]["partial"])
        self.assertIn("never ends", result["notes"][0])
        self.assertGreater(len(result["trace"]["steps"]), 1000)


class Finding(TraceTest):
    def writer(self, index_of, element, *words):
        trace = self.source(f"""kernel void k(global int *out) {{
            size_t i = get_global_id(0), n = get_global_size(0);
            {index_of} }}""", "-n", 2_000_000, *words, "--element", f"out={element}")
        return trace["item"] and trace["item"][0]

    def test_in_a_large_range(self):
        self.assertEqual(self.writer("out[n - 1 - i] = 1;", 5), 1_999_994)
        self.assertEqual(self.writer("if (i > 0) out[i - 1] = 1;", 1_234_687), 1_234_688)
        self.assertEqual(self.writer("for (; i < 2000000; i += n) out[i] = 1;", 1_999_999, "--global", 500_000, "--count", "out=2M"), 499_999)
        self.assertEqual(self.writer("out[i * i / n] = 1;", 1_125_000), 1_500_000)
        self.assertEqual(self.writer("out[i] = 1;", 700_000, "--offset", 10), 700_000)
        for variant in ["naive", "tiled"]:
            trace = self.trace("transpose", "--variant", variant, "-n", 1500, "-a", "in=i", "--element", f"out={700 * 1500 + 1203}")
            self.assertIn((700 * 1500 + 1203, 1203 * 1500 + 700), [(each["index"], each["value"]) for each in accesses(trace, "write")])

    def test_a_scatter_is_found_or_said_to_be_missed(self):
        scatter = "out[(i * 7919 + 13) % n] = 1;"
        self.assertEqual(self.writer(scatter, (4321 * 7919 + 13) % 5000, "-n", 5000), 4321)
        trace = self.source("kernel void k(global int *out) { if (get_global_id(0) == 3000000) out[0] = 1; }",
                            "-n", "8M", "--count", "out=1", "--element", "out=0", says=["No writer of out[0] was found", "smaller size"])
        self.assertEqual((trace["partial"], trace["item"], trace["steps"]), (True, None, []))

    def test_an_element_that_nobody_writes(self):
        trace = self.trace(MISTAKES / "skips-last.cl", "-n", 100, "--element", "out=99", says="No work-item wrote out[99].")
        self.assertEqual((trace["item"], trace["writers"], accesses(trace, "write"), trace["partial"]), ([99, 0, 0], [], [], False))

    def test_every_writer_of_a_race(self):
        trace = self.source("kernel void k(global int *out) { int i = get_global_id(0); out[i % 300] = i; }",
                            "-n", 900, "--element", "out=7", says="written 3 times")
        self.assertEqual([each["item"][0] for each in trace["writers"]], [7, 307, 607])

    def test_a_swap_that_fails_is_no_write(self):
        trace = self.source("kernel void k(global int *out) { atomic_cmpxchg(out, 0, get_global_id(0)); }",
                            "-n", 4, "-a", "out=0", "--element", "out=0")
        self.assertEqual([each["item"][0] for each in trace["writers"]], [0, 1])

    def test_through_a_pipeline_and_launches(self):
        trace = self.trace("scan", "--variant", "naive", "-n", 3000, "-a", "x=1", "--element", "y=2999")
        self.assertEqual((trace["kernel"], accesses(trace, "write")[-1]["value"]), ("scan_pieces", 3000))
        self.assertEqual(accesses(trace, "read")[0]["writer"]["kernel"], "scan_totals_alone")
        self.assertEqual(self.trace("scan", "--variant", "naive", "-n", 3000, "--item", "scan_totals_alone:0")["kernel"], "scan_totals_alone")
        step = ["kernel void k(global const int *a, global int *b) { int i = get_global_id(0); b[i] = a[i ^ 1] + 1; }",
                "-n", 8, "-a", "a=0", "--swap", "a,b", "--launches", 4]
        for array, launch in [("a", 3), ("b", 2)]:
            trace = self.source(*step, "--element", f"{array}=2")
            (read,) = accesses(trace, "read")
            self.assertEqual((trace["launch"], read["value"], read["writer"]["launch"], read["writer"]["item"][0]), (launch, launch, launch - 1, 3))
            self.assertEqual([each["launch"] for each in trace["writers"]], [launch - 2, launch])

    def test_what_there_was_no_time_for_is_said(self):
        for words, phrase in [(["life", "--launches", 100, "--element", "next=5"], "only 1 launch"),
                              (["scan", "-n", "8M", "--element", "y=7M"], "all of total_pieces")]:
            result = self.outcome("ran", "trace", *words, "--variant", "naive")
            self.assertTrue(result["trace"]["partial"])
            self.assertIn(phrase, " ".join(result["notes"]))

    def test_refusals(self):
        for words, phrase in [([], "--element"), (["--item", 1, "--element", "out=1"], "either"), (["--element", "out"], "NAME=INDEX"),
                              (["--element", "out=4"], "the last is out[3]"), (["--element", "sum=0"], "can write out"),
                              (["--element", "in=0"], "only reads in"), (["--element", "out=-1"], "index"),
                              (["--item", 32], "from 0 to 31"), (["--item", "1,1"], "only 1 dimension"),
                              (["--item", "1,2,3,4"], "global id"), (["--item", "other:1"], "no kernel “other”")]:
            self.outcome("refused", "trace", *EARLY_STOP, *words, says=phrase)


class Leads(TraceTest):
    def follow(self, *words):
        return self.trace(*shlex.split(re.search(r"To step through it: kiln trace (.*)", self.kiln(*words).stdout)[1]))

    def test_from_a_check_that_was_scaled_down(self):
        trace = self.follow("check", MISTAKES / "one-past-end.cl", "-n", "1M", "--count", "out=1M")
        (stray,) = [each for each in accesses(trace, "write") if each["value"] is None]
        self.assertLess(stray["index"], 10_000)

    def test_from_a_race(self):
        trace = self.follow("check", MISTAKES / "missing-barrier.cl", "-n", 64, "--local", 64)
        self.assertIn("tile", [each["array"] for each in accesses(trace, "read")])

    def test_from_a_failing_case(self):
        source = self.write("k.cl", "kernel void k(global int *out, int n) { int i = get_global_id(0); if (i < n) out[i] = i % 100; }")
        trace = self.follow("stress", source, "-n", 64, "--expect", "out=i")
        self.assertEqual((trace["element"], accesses(trace, "write")[0]["value"]), ("out[100]", 0))

    def test_from_a_wrong_run(self):
        self.assertIn("--element out=0", self.kiln("run", *EARLY_STOP, "--expect", "out=28+64*i").stdout)


if __name__ == "__main__":
    main_with_recorder()
