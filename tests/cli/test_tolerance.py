"""The measured tolerance, both ways: gross errors do not pass, and right kernels are not blamed."""

import re
import shlex

import numpy as np

from harness import INPUTS, SEVERAL_PLATFORMS, KilnTest, main

SIGNED = "-a x=random(-1,1)"
ROWS = "--global 64 --count x=4096 --count y=64"
HALF_ROWS = "--global 64 -a cols=16384 --count x=64*cols --count y=64 -a x=0.5 --expect y=8192"
TOTAL = "-n 100k --count total=1 -a total=0 -a x=random(0,1) --against serial_sum"


class ToleranceTest(KilnTest):
    options = {}
    extra = ""

    def run_file(self, status, name, words, says=()):
        """It also holds every run to its word: a suggested tolerance makes it pass."""
        command = ["run", INPUTS / name, "--repeat", 1, *shlex.split(f"{words} {self.extra}")]
        result = self.outcome(status, *command, says=says, **self.options)
        for suggestion in re.findall(r"(--[ra]tol) (\S+) allows it", result["message"]):
            self.outcome("verified", *command, *suggestion, **self.options)
        return result

    def pair(self, status, kernel, words, says=()):
        return self.run_file(status, "tolerance/pairs.cl", f"-D SLOPE=0.7f -k {kernel} {words}", says)

    def assertMethod(self, result, method):
        self.assertEqual({output["tolerance"]["method"] for output in result["outputs"] if output["tolerance"]}, {method})

    def assertNote(self, result, phrase, is_there=True):
        self.assertEqual(phrase in " ".join(result["notes"]), is_there, result["notes"])


class GrossErrors(ToleranceTest):
    def test_halves(self):
        result = self.run_file("wrong", "tolerance/half-zero.cl", "-n 1 --count x=1Mi -a x=0.5 --count y=1 --expect y=0.5")
        self.assertNote(result, "pure output", False)
        self.run_file("wrong", "tolerance/half-rows.cl", HALF_ROWS)
        self.run_file("wrong", "tolerance/half-tuned.cl", f"-D STEP=7 {HALF_ROWS}")

    def test_tuning_never_ranks_a_candidate_that_skips_work(self):
        document, _ = self.document("tune", INPUTS / "tolerance/half-tuned.cl", "-D", "STEP=8", "--param", "STEP=7,8",
                                    "--local", 8, *HALF_ROWS.split())
        ranks = {(result["settings"].get("define.STEP", "8"), result["rank"] is not None) for result in document["results"]}
        self.assertEqual(ranks, {("7", False), ("8", True)})

    def test_tuning_measures_against_the_untuned_output(self):
        path = self.write("s.cl", """
            kernel void rows(global const float *x, global float *y)
            {
                float s = 0;
                for (int c = ORDER == 2; c < 4096; c++) s += x[get_global_id(0) * 4096 + (ORDER == 1 ? 4095 - c : c)];
                y[get_global_id(0)] = s;
            }""")
        document, _ = self.document("tune", path, "-D", "ORDER=0", "--param", "ORDER=1,2", "--global", 8, "--local", 1,
                                    "--count", "x=8*4096", "-a", "x=random(0,1)")
        statuses = {result["settings"].get("define.ORDER", "0"): result["status"] for result in document["results"]}
        self.assertEqual(statuses, {"0": "ran", "1": "ran", "2": "wrong"})

    def test_the_sum_of_halves_that_cancel(self):
        words = "-n 100k -a x=sin(i)+0.0005 --expect-sum y=51.8"
        self.pair("verified", "to_half", words)
        self.pair("wrong", "to_half_negated", words)

    def test_one_term_dropped_from_a_million(self):
        words = "--against ref -n 1M --count x=n --count total=1 --global 256 --local 256"
        self.run_file("wrong", "escapes/sum.cl", f"-k last_term_dropped {words}", says=["It is not rounding", "--rtol"])
        self.run_file("verified", "escapes/sum.cl", f"-k right {words}")

    def test_a_small_element_among_huge_ones(self):
        inputs = "-a x=[1234567890,5,2345678901]"
        for reference in ["--against tenth", "--expect y=x[i]/10", "--expect y=[123456789,0.5,234567890]"]:
            with self.subTest(reference):
                self.pair("wrong", "small_ones_zeroed", f"{inputs} {reference}")

    def test_a_small_element_that_lost_its_digits(self):
        self.pair("inconclusive", "small_ones_absorbed", "-a x=[1e9,3,5,7,9] --against copy", says="far less accurate")

    def test_terms_that_cancel_excuse_no_mistake(self):
        self.pair("wrong", "below_offset", "-a x=1e7+i%8 --expect y=x[i]-1e7")
        self.pair("verified", "below_offset", "-a x=1e7+i%8 --expect y=x[i]-1e7+1")

    def test_the_wrong_side_of_a_threshold(self):
        self.pair("wrong", "not_below", "-a x=[1e9,0.5,1,2,3] --against above")
        self.pair("wrong", "not_below", "-a x=i/8 --expect y=x[i]>0.5?x[i]:0")

    def test_a_large_array_that_is_plainly_wrong(self):
        self.pair("wrong", "tenth", "-n 1100k -a x=i+1 --expect y=x[i]", says="1,100,000 of 1,100,000")

    def test_an_overflow(self):
        self.pair("wrong", "length_of", "-a x=[1,1e30] --expect y=x[i]", says="Look for an overflow")
        self.pair("wrong", "length_of", "-a x=[1,1e30] --against copy", says="Look for an overflow")
        self.pair("wrong", "copy", "-a x=[1,2] --expect y=[1,nan]")
        self.pair("verified", "copy", "-a x=[1,1e30] --against length_of", says="the reference overflows")

    def test_only_an_output_that_is_read_is_called_junk(self):
        self.assertNote(self.pair("wrong", "junk_added", "-a x=i --expect y=i+1"), "pure output")
        self.assertNote(self.pair("wrong", "to_half", "-a x=i%9 --expect y=i%9+1"), "pure output", False)


class RightKernels(ToleranceTest):
    def test_rewrites(self):
        for name, words in [("gelu", "-a x=random(-4,4)"), ("horner", ""), ("all-pairs-reversed", ""),
                            ("layernorm-welford", "-n 128"),
                            ("tree-sum-tenths", "-n 100k -a x=0.1 --count total=1 --global 256 --local 256")]:
            with self.subTest(name):
                result = self.run_file("verified", f"correct/{name}.cl", f"-k mine --against ref {words}")
                self.assertNote(result, "far less accurate", False)
        self.run_file("verified", "escapes/softmax.cl", "-k right --against ref -n 128")

    def test_any_order(self):
        words = "-k mine --against ref -n 1Mi -a count=0 --count count=1 -a out=0 --unordered out"
        self.run_file("verified", "correct/atomic-compaction.cl", words)
        self.pair("verified", "copy", "-a x=[3,1,2,2] --expect y=[1,2,2,3] --unordered y")
        self.pair("wrong", "copy", "-a x=[3,1,2,2] --expect y=[1,2,3,3] --unordered y", says="1 of 4")

    def test_a_long_sum(self):
        words = "-n 256Ki --global 64 --count in=n --count out=64 -a in=0.1 --expect-sum out=n*0.1"
        result = self.run_file("verified", "tolerance/long-sum.cl", words, says="which is rounding")
        self.assertMethod(result, "double")
        (output,) = result["outputs"]
        self.assertAlmostEqual(output["tolerance"]["atol"], abs(output["sum"] - 26214.4))

    def test_a_plain_match_costs_no_build(self):
        cache = self.folder / "pocl"
        self.options = {"env": {"POCL_CACHE_DIR": str(cache)}}
        words = "-n 100k -a a=random(0,1) --expect"
        for kernel, formula in [("rectified", "max(sin(a[i]*10),0)"), ("compound", "pow(1+a[i]/100,120)")]:
            result = self.run_file("verified", "tolerance/formulas.cl", f"-k {kernel} {words} y={formula}")
            self.assertMethod(result, "ulps")
            self.assertNote(result, "far less accurate", False)
        self.run_file("wrong", "tolerance/formulas.cl", f"-k compound {words} y=a[i]")
        self.assertEqual(len(list(cache.rglob("program.bc"))), 1)
        self.run_file("wrong", "tolerance/formulas.cl", f"-k compound {words} y=pow(1+a[i]/100,120.1)")
        self.assertEqual(len(list(cache.rglob("program.bc"))), 2)

    def test_functions(self):
        self.assertMethod(self.pair("verified", "power", "-a x=random(0,9) --expect y=pow(x[i],7.3)"), "ulps")
        self.pair("verified", "power_by_logs", "-a x=random(0,9) --against power")
        self.pair("verified", "tail_by_erf", "-a x=random(-7,7) --against tail")
        for inputs in ["random(-10,10)", "random(-100,0)"]:
            self.pair("verified", "gelu_tanh", f"-a x={inputs} --against gelu_exp")
            self.pair("verified", "gelu_exp", f"-a x={inputs} --against gelu_tanh")

    def test_chaos_is_left_open(self):
        self.pair("inconclusive", "chaos", "-a x=random(0,1) --against chaos_too", says="rounding alone")

    def test_headers_defines_and_vectors_are_rebuilt(self):
        self.assertMethod(self.pair("verified", "cubic_fused", "-a x=random(0,4) --against cubic"), "double")
        self.assertMethod(self.pair("verified", "cubic3_fused", "-a x=random(0,4) -a gain=[0.1,2,3] --against cubic3"), "double")

    def test_outputs_that_should_be_zero(self):
        self.pair("verified", "cancelled", f"{SIGNED} --expect y=0")
        self.pair("verified", "cancelled", f"{SIGNED} --against cancelled_too")
        self.pair("wrong", "speck", f"{SIGNED} --expect y=0")

    def test_a_subnormal_input_may_count_as_zero(self):
        result = self.pair("verified", "speck", "-a x=1e-39 --expect y=x[i]*1e36+1e-6")
        self.assertMethod(result, "ulps")
        self.pair("wrong", "speck", "-a x=1e-37 --expect y=x[i]*1e36+1e-6")

    def test_floats_added_by_compare_and_swap(self):
        self.pair("verified", "atomic_sum", TOTAL)
        self.pair("wrong", "atomic_sum_short", TOTAL, says="It is not rounding")

    def test_kernels_that_count_on_a_floats_bits(self):
        self.assertMethod(self.pair("verified", "bits", "-a x=random(0,9) --against power"), "nudged")
        self.assertMethod(self.pair("verified", "rounded_by_magic", "-a x=random(0,9) --against rounded"), "nudged")

    def test_launches_that_swap(self):
        words = "-a from=random(-1,1) --local 64 --launches 40 --swap from,to --against relax"
        self.assertMethod(self.pair("verified", "relax_tiled", words), "double")

    def test_a_pipeline(self):
        path = self.write("p.kiln", f"""
            [experiment]
            source = {INPUTS}/tolerance/pairs.cl
            define.SLOPE = 0.7f
            arg.x = @x.npy
            expect.z = @z.npy

            [step cubic_fused]

            [step tenth]
            bind.x = y
            bind.y = z
            """)
        x = np.linspace(0, 4, 1000)
        np.save(self.folder / "x.npy", x)
        np.save(self.folder / "z.npy", (0.3 * x**3 - 1.1 * x**2 + 0.7 * x) / 10)
        self.assertMethod(self.outcome("verified", "run", path), "double")

    def test_images(self):
        words = "-n 32 -a source=random(0,4) --against tone"
        self.assertMethod(self.pair("verified", "tone_fused", words), "double")
        self.pair("wrong", "tone_shifted", words, says="It is not rounding")

    def test_doubles(self):
        words = f"-n 1024 {SIGNED} --against forwards"
        self.assertMethod(self.run_file("verified", "tolerance/doubles.cl", f"-k backwards {words}"), "nudged")
        self.run_file("wrong", "tolerance/doubles.cl", f"-k one_short {words}")
        self.run_file("wrong", "tolerance/doubles.cl", f"-k in_float {words}")
        self.run_file("inconclusive", "tolerance/doubles.cl", "-k small_ones_zeroed -a x=[1e18,1,1e18] --expect y=x[i]")

    def test_an_edited_sample(self):
        code = """kernel void vadd(global const float *a, global const float *b, global float *c, ulong n)
                  { size_t i = get_global_id(0); if (i < n) c[i] = (a[i] + 10) + (b[i] - 10) + (n == 1001) * 1e-5f; }"""
        for status, size in [("verified", 1000), ("wrong", 1001)]:
            path = self.write("v.kiln", f"[experiment]\nsample = vadd\nvariant = naive\nsize = {size}\nsource = v.cl\n")
            self.write("v.cl", code)
            self.outcome(status, "run", path, "-a", "a=random(-1,1)", "-a", "b=random(-1,1)", says="rebuild in double")

    def test_a_sample_on_hard_inputs(self):
        words = ["run", "dot", "--variant", "naive", "-n", 100003, "--repeat", 1]
        for inputs, method in [("random(-1,1)", "ulps"), ("random(-1e15,1e15)", "ulps"), ("random(1000,1001)", "double")]:
            self.assertMethod(self.outcome("verified", *words, "-a", f"x={inputs}", "-a", f"y={inputs}"), method)


class Accuracy(ToleranceTest):
    def data(self, offset, precision):
        x = (np.random.default_rng(1).random((64, 64)) + offset).astype(precision)
        np.save(self.folder / "x.npy", x.ravel())
        np.save(self.folder / "y.npy", x.var(axis=1))
        return "--global 64 -a x=@x.npy --expect y=@y.npy"

    def test_one_pass_variance(self):
        words = f"{ROWS} --against two_pass -a x="
        self.assertNote(self.pair("verified", "one_pass", words + "random(-1,1)"), "far less accurate", False)
        self.assertNote(self.pair("verified", "one_pass", words + "random(3,4)"), "far less accurate")
        for offset in [100, 10000]:
            self.pair("wrong", "one_pass", words + f"random({offset},{offset + 1})", says="far less accurate")
        self.pair("verified", "two_pass", f"{ROWS} --against one_pass -a x=random(10000,10001)", says="loses its digits")

    def test_data_from_numpy(self):
        for precision in [np.float32, np.float64]:
            for offset in [0, 1000]:
                with self.subTest(precision=precision, offset=offset):
                    words = self.data(offset, precision)
                    self.assertNote(self.pair("verified", "two_pass", words), "far less accurate", False)
            self.pair("wrong", "one_pass", words, says="far less accurate")


class WithoutDoubles(ToleranceTest):
    options = {"wrapper": SEVERAL_PLATFORMS}
    extra = "-d rusticl"

    def test_rewrites(self):
        for name, words in [("gelu", "-a x=random(-4,4)"), ("horner", ""), ("all-pairs-reversed", "-n 256"),
                            ("layernorm-welford", "-n 128")]:
            with self.subTest(name):
                self.assertMethod(self.run_file("verified", f"correct/{name}.cl", f"-k mine --against ref {words}"), "nudged")

    def test_a_long_sum_is_left_open(self):
        words = "-k mine --against ref -n 60k -a x=0.1 --count total=1 --global 32 --local 32"
        result = self.run_file("inconclusive", "correct/tree-sum-tenths.cl", words, says=["cannot tell", "--rtol"])
        self.assertEqual(result["setting"], "rtol")

    def test_an_unstable_form_is_named(self):
        self.pair("wrong", "one_pass", f"{ROWS} --against two_pass -a x=random(100,101)", says="far less accurate")

    def test_a_mistake_stays_wrong(self):
        self.run_file("wrong", "correct/horner.cl", "-k mine --expect out=0.3*pow(x[i],3)-1.1*x[i]*x[i]+0.71*x[i]+y[i]")


if __name__ == "__main__":
    main()
