"""What `kiln check` adds to Oclgrind: faults that it misses, reports that are no faults, and causes."""

from harness import INPUTS, KilnTest, main

CHECKER = INPUTS / "checker"
GROUPS = ["--local", 16, "--count", "tmp=n", "--count", "out=n"]


class Checks(KilnTest):
    def check(self, status, name, *words, says=()):
        return self.outcome(status, "check", CHECKER / name, *words, says=says)

    def kind(self, status, kernel, *words, says=()):
        with self.subTest(kernel=kernel, words=words):
            return self.check(status, "kinds.cl", "-k", kernel, "-n", 16, *words, says=says)

    def severities(self, result):
        return {diagnostic["severity"] for diagnostic in result["diagnostics"]} - {"note"}


class Images(Checks):
    def test_what_comes_from_an_image_is_set(self):
        self.assertEqual(self.check("ran", "image-guard.cl", "-n", 8)["diagnostics"], [])
        self.kind("ran", "right_pixels")
        self.kind("unsafe", "unset_beside_size", says="never set")

    def test_a_pixel_outside(self):
        self.check("unsafe", "image-edge.cl", "--count", "dst=8,8", "--expect", "dst=1",
                   says=["line 4", "work-item (0,1) writes pixel (8, 0), which is outside dst"])
        self.kind("unsafe", "pixel_before", says="writes pixel (-1, 0)")
        self.kind("unsafe", "read_unbounded", says="reads pixel (0, 16), which is outside src")
        self.kind("unsafe", "read_bare", says="reads pixel (16, 0)")

    def test_a_sampler_must_suit_its_coordinates(self):
        self.check("unsafe", "sampler.cl", "-n", 8, says=["line 5", "integer coordinates to a normalized sampler"])
        self.kind("ran", "by_integers", "-a", "s=clamp,nearest")
        self.kind("unsafe", "by_integers", "-a", "s=clamp,linear", says="linear sampler")
        self.kind("unsafe", "by_integers", "-a", "s=clamp,nearest,normalized", says="normalized sampler")
        self.kind("ran", "by_reals", "-a", "s=clamp,linear")

    def test_one_image_read_and_written(self):
        self.check("unsafe", "image-alias.cl", "-n", 8, "--bind", "dst=src",
                   says=["line 2", "both read, as src, and written, as dst"])
        self.check("ran", "image-alias.cl", "-n", 8)

    def test_the_users_options_leave_the_added_checks_alone(self):
        for version in ["1.1", "2.0"]:
            self.check("unsafe", "sampler.cl", "-n", 8, "--options", f"-Werror -cl-std=CL{version} -Dw=1 -Dat=2",
                       says="normalized sampler")


class Division(Checks):
    def test_by_zero(self):
        self.check("unsafe", "divzero.cl", "-n", 8, "-a", "d=i", says=["line 2", "work-item 0", "remainder by zero"])
        self.kind("unsafe", "divide", "-a", "d=i-3", says="work-item 3 divides an integer by zero")
        self.kind("ran", "right_division", "-a", "d=i")

    def test_a_guessed_divisor_takes_the_blame(self):
        result = self.check("inconclusive", "divzero.cl", "-n", 2, "--global", 64, "--count", "d=64", "--count", "out=64")
        self.assertEqual(result["setting"], "arg.d")
        self.kind("unsafe", "divide_by_id", says="by zero")


class Races(Checks):
    def test_the_seed_of_a_retry_loop_is_a_warning(self):
        result = self.check("verified", "cas-add.cl", "-n", 64, "-a", "sum=0", "--count", "sum=1", "--count", "in=n",
                            "-a", "in=1", "--expect", "sum=64", says="no bad access, harmful race")
        self.assertEqual(self.severities(result), {"warning"})
        for kernel in ["right_union", "right_macro", "right_break", "right_local"]:
            self.kind("ran", kernel, "-a", "sum=0")

    def test_other_races_beside_a_swap_are_faults(self):
        for kernel in ["no_retry", "peeks", "peeks_locally", "resets"]:
            self.kind("unsafe", kernel, "-a", "sum=0", says="Data race")

    def test_between_work_groups(self):
        self.check("unsafe", "cross-group.cl", "-n", 64, *GROUPS, says="No barrier orders different work-groups")
        self.check("unsafe", "wrong-fence.cl", "-n", 64, *GROUPS, says="No barrier orders different work-groups")

    def test_the_wrong_fence(self):
        self.check("unsafe", "wrong-fence.cl", "-n", 16, *GROUPS, says="barrier on line 5 needs CLK_GLOBAL_MEM_FENCE")
        self.kind("unsafe", "fence_by_macro", "--local", 8, says="needs CLK_GLOBAL_MEM_FENCE")
        self.kind("unsafe", "global_fence", "--local", 8, says="needs CLK_LOCAL_MEM_FENCE")
        self.kind("unsafe", "no_barrier", "--local", 8, says="Put a barrier(CLK_GLOBAL_MEM_FENCE)")

    def test_between_rounds_of_a_loop(self):
        source = self.write("k.cl", """kernel void k(global int *out) { local int a[8], b[8]; int me = get_local_id(0); b[me] = 1;
            for (int round = 0; round < 2; round++) {
                a[me] = round;
                barrier(CLK_LOCAL_MEM_FENCE);
                out[me] += a[7 - me] * b[me];
            } }""")
        self.outcome("unsafe", "check", source, "-n", 8, "--local", 8, says=["a[", "line 4 parts them only within one round"])

    def test_guessed_indices_take_the_blame(self):
        result = self.check("inconclusive", "scatter-permutation.cl", says="indices come from place")
        self.assertEqual((result["setting"], self.severities(result)), ("arg.place", {"warning"}))
        self.assertNotIn("found no", result["message"])
        for kernel in ["via_variable", "via_pointer", "via_helper", "via_vstore"]:
            self.kind("inconclusive", kernel, says="indices come from place")

    def test_given_indices_do_not(self):
        self.check("ran", "scatter-permutation.cl", "-n", 16, "-a", "place=n-1-i")
        self.check("unsafe", "scatter-permutation.cl", "-n", 16, "-a", "place=floor(i/2)")

    def test_guessed_indices_excuse_nothing_else(self):
        for kernel in ["histogram", "gather", "last_match", "both", "one_array"]:
            self.kind("unsafe", kernel, says="Data race")


class Divergence(Checks):
    def test_arguments_that_differ(self):
        result = self.check("unsafe", "async-div.cl", "-n", 64, "--local", 16, "--count", "out=n",
                            says=["line 6", "Divergent copy", "different arguments", "same number of elements"])
        self.assertNotIn("“if”", result["message"])
        self.kind("unsafe", "uneven_source", "--local", 8, says="same source")
        self.kind("unsafe", "uneven_flags", "--local", 8, says=["Divergent barrier", "same flags"])


class Undefined(Checks):
    def test_it_is_named(self):
        for command in ["check", "run"]:
            result = self.outcome("build-failed", command, CHECKER / "undefined.cl", "-n", 64,
                                  says=["line 2", "triple", "no definition"])
            self.assertEqual([(d["line"], d["column"]) for d in result["diagnostics"]], [(2, 5)])

    def test_among_other_declarations(self):
        self.write("lib.h", "int absent(int);\nint early(int);\nint missing(int) __attribute__((const));\n")
        self.write("k.cl", '#include "lib.h"\nkernel void k(global int *out) { out[0] = early(1); }\n'
                           "int early(int v) { return missing(v); }")
        self.outcome("build-failed", "check", "k.cl", says="lib.h, line 3: missing is declared")


class Printing(Checks):
    def test_lost_text_is_noted(self):
        for name, is_lost in [(CHECKER / "printf-hang.cl", True), (INPUTS / "mistakes/endless.cl", False)]:
            result = self.outcome("timed-out", "run", name, "-n", 2, "--timeout", 1)
            self.assertEqual("printed was lost" in " ".join(result["notes"]), is_lost)


if __name__ == "__main__":
    main()
