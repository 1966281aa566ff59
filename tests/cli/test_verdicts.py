"""Where a verdict could go astray: wrong kernels that nearly pass, and right ones that nearly fail."""

from harness import KilnTest, main

KERNELS = """
    #define I get_global_id(0)
    #define PRODUCT(first, step, error) int x = I, y = get_global_id(1); float s = 0; \\
        for (int k = first; k >= 0 && k < n; k += step) s += a[y * n + k] * b[k * n + x]; \\
        c[y * n + x] = s + error
    kernel void product(global const float *a, global const float *b, global float *c, int n) { PRODUCT(0, 1, 0); }
    kernel void backwards(global const float *a, global const float *b, global float *c, int n) { PRODUCT(n - 1, -1, 0); }
    kernel void sloppy(global const float *a, global const float *b, global float *c, int n) { PRODUCT(0, 1, 1e-4f); }

    kernel void add(global const float *x, global float *y) { y[I] += x[I]; }
    kernel void add_longhand(global const float *x, global float *y) { y[I] = y[I] + x[I]; }
    kernel void decay(global const float *x, global float *y) { y[I] = y[I] / 2 + x[I]; }
    kernel void copy(global const float *x, global float *y) { y[I] = x[I]; }
    kernel void skip(global const float *x, global float *y) { if (I == 1 << 30) y[I] = 1; }
    kernel void overrun(global const float *x, global float *y) { y[I + 1] = x[I]; }
    kernel void spoil(global const float *x, global float *y) { y[I] = x[I]; ((global float *)x)[I] = 0; }
    kernel void root(global const float *x, global float *y) { y[I] = sqrt(-x[I]); }
    kernel void logarithm(global const float *x, global float *y) { y[I] = log(-x[I]); }
    kernel void wave(global float *y, int n) { y[I] = sin(2 * M_PI_F * I / n); }

    kernel void total(global const int *in, global int *sum) { atomic_add((volatile global int *)sum, in[I]); }
    kernel void bins(global const int *in, global int *bins) { ++bins[in[I]]; }
    kernel void pattern(global uint *out) { out[I] = 0xA5A5A5A0u + I; }
    kernel void even(global uchar *out) { if (I % 2 == 0) out[I] = I; }
    kernel void even_too(global uchar *out) { if (!(I & 1)) out[I] = I; }
    kernel void same(global const long *in, global long *out) { out[I] = in[I]; }
    kernel void scramble(global const uint *in, global uint *out) { out[I] = in[I] * 1103515245u; }
"""


class Verdicts(KilnTest):
    def launch(self, status, kernel, *words, **options):
        return self.outcome(status, "run", self.write("k.cl", KERNELS), "-k", kernel, "--repeat", 1, *words, **options)

    def test_an_array_that_the_expectation_reads_is_an_input(self):
        self.launch("wrong", "copy", "--expect", "y=y[i]+x[i]")
        self.launch("wrong", "add", "--expect", "y=2*y[i]+x[i]")
        self.launch("verified", "add", "--expect", "y=y[i]+x[i]")

    def test_zeros_do_not_hide_how_two_kernels_differ(self):
        self.launch("wrong", "add", "--against", "decay")
        self.launch("verified", "add", "--against", "add_longhand")
        self.assertIn("give it y=random", " ".join(self.launch("verified", "copy", "--against", "add")["notes"]))
        self.launch("wrong", "copy", "--against", "add", "-a", "y=random")

    def test_a_files_name_is_no_formula(self):
        self.write("y.csv", "1\n2\n")
        self.launch("verified", "add", "-a", "x=[1,2]", "--expect", "y=@y.csv")
        self.launch("refused", "add", "-a", "x=y.csv", says="A file takes an @ in front: @y.csv")

    def test_each_way_to_add_up_starts_from_zero_or_is_explained(self):
        self.launch("verified", "total", "-n", 100, "-a", "in=2", "--count", "sum=1", "--expect", "sum=200")
        self.launch("verified", "bins", "-a", "in=[2,0,1]", "--expect", "bins=[1,1,1]")
        result = self.launch("wrong", "add_longhand", "-a", "x=i", "--expect", "y=i")
        self.assertIn("give it contents, such as y=0", " ".join(result["notes"]))

    def test_terms_that_cancel(self):
        signed = ["-a", "a=random(-1,1)", "-a", "b=random(-1,1)", "--against", "product"]
        self.launch("verified", "backwards", *signed)
        self.launch("wrong", "sloppy", *signed)
        self.launch("wrong", "copy", "-a", "x=[1e9,0,1e9]", "--expect", "y=[1e9,1,1e9]")
        self.launch("verified", "wave", "-n", 1000, "--expect-sum", "y=0")
        self.launch("wrong", "wave", "-n", 1000, "--expect-sum", "y=0.001")

    def test_no_output_has_no_sum(self):
        self.launch("wrong", "skip", "--expect-sum", "y=0", says="never wrote to y")

    def test_a_value_may_equal_the_poison(self):
        self.launch("verified", "pattern", "-n", 16, "--expect", f"out={0xA5A5A5A0}+i")
        self.launch("verified", "even", "-n", 256, "--against", "even_too", says="All 128 elements")

    def test_a_formula_does_not_judge_what_it_rounds(self):
        self.launch("refused", "same", "-a", f"in=[{2**53}]", "--expect", "out=in[i]+1", says="2^53")
        self.launch("verified", "same", "-a", f"in=[{2**53 - 1}]", "--expect", "out=in[i]")
        result = self.launch("refused", "scramble", "-a", "in=[4000000001]",
                             "--expect", "out=in[i]*1103515245%4294967296", says="2^53")
        self.assertEqual(result["setting"], "expect.out")

    def test_a_faulty_reference_takes_its_own_blame(self):
        self.launch("refused", "copy", "--against", "overrun", "--count", "y=n", says="overrun wrote outside y")
        self.launch("refused", "copy", "--against", "spoil", says="spoil changed the read-only input x")
        self.launch("wrong", "copy", "--against", "skip", says="the reference kernel never wrote it")

    def test_a_reference_that_is_passed_over_is_named(self):
        result = self.launch("verified", "copy", "--against", "root", "--expect", "y=x[i]")
        self.assertEqual(result["notes"], ["y has an expectation, so root is not its reference."])

    def test_the_wrong_side_of_a_swap_is_named(self):
        result = self.launch("wrong", "root", "--launches", 2, "--swap", "x,y", "-a", "x=-1", "--expect", "y=nan")
        self.assertIn("output is in x, and not in y", " ".join(result["notes"]))

    def test_agreeing_on_nan_verifies_nothing(self):
        self.launch("ran", "root", "--against", "logarithm", says="all NaN")

    def test_a_short_expectation_is_named(self):
        self.launch("overrun", "copy", "-n", 4, "--expect", "y=[1,2]", says="the length of the expected values")

    def test_pasted_characters_are_named(self):
        self.outcome("build-failed", "run", self.write("a.cl", "\nkernel void k(global int *a) { *a = 2 \u2013 1; }"),
                     says="not ASCII")
        result = self.outcome("build-failed", "run", self.write("a.cl", "kernel void k() { x; } // caf\u00e9"))
        self.assertNotIn("ASCII", result["message"])


if __name__ == "__main__":
    main()
