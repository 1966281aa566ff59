"""`kiln check`: it names real faults, spares correct kernels, and never passes for want of trying."""

from harness import INPUTS, ROOT, KilnTest, main

MISTAKES = INPUTS / "mistakes"


def places(result):
    return sorted(diagnostic["line"] for diagnostic in result["diagnostics"])


class Faults(KilnTest):
    def unsafe(self, source, *words, says):
        return self.outcome("unsafe", "check", self.write("k.cl", source), *words, says=says)

    def test_far_past_the_end(self):
        result = self.outcome("unsafe", "check", MISTAKES / "far-past-end.cl", "-n", 1000, "--count", "out=1000",
                              says=["line 4", "work-item 1 writes out[1000000]", "0 to 999", "Seen 999 times"])
        self.assertEqual(places(result), [4])

    def test_missing_barrier(self):
        result = self.outcome("unsafe", "check", MISTAKES / "missing-barrier.cl", "-n", 64, "--local", 64,
                              says=["Data race", "tile[", "barrier"])
        self.assertEqual(places(result), [5, 6])

    def test_racy_total(self):
        result = self.outcome("unsafe", "check", MISTAKES / "racy-total.cl", "-n", 64, says=["Data race", "out[0]"])
        self.assertEqual(places(result), [3])
        self.assertIn("racy-total.cl:3:12: error: Data race", self.kiln("check", MISTAKES / "racy-total.cl").stdout)

    def test_reads_name_their_array(self):
        source = """typedef float real;
            kernel void k(global real *out, global const float4 *a, constant int *b, int da, int db)
            { int i = get_global_id(0) + 4 * get_global_id(1); out[i] = a[i + da].x + b[i + db]; }"""
        words = ["-n", 4, "--count", "a=16", "--count", "b=16"]
        self.unsafe(source, *words, "-a", "da=-1", "-a", "db=0", says="work-item (0,0) reads a[-1]")
        self.unsafe(source, *words, "-a", "da=0", "-a", "db=1", says="work-item (3,3) reads b[16]")

    def test_a_swapped_array_has_two_names(self):
        self.unsafe("kernel void k(global const int *a, global int *b, int at) { b[0] = a[at]; }", "-n", 1, "--count", "a=1", "--count", "b=1",
                    "--swap", "a,b", "--launches", 2, "-a", "at=launch", says=["reads b[1]", "knows that array as a"])

    def test_private_and_local_arrays(self):
        self.unsafe("kernel void k(global int *out, int at) { int own[4] = {0}; out[0] = own[at]; }",
                    "-n", 1, "-a", "at=9", says="index 9 of own, which has 4")
        self.unsafe("kernel void k(local int *tile) { tile[get_local_id(0) + 1] = 1; }",
                    "-n", 8, "--local", 8, "--count", "tile=8", says="work-item 7 writes tile[8]")

    def test_divergent_barrier(self):
        self.unsafe("kernel void k(global int *out) { if (get_local_id(0) < 3) barrier(CLK_LOCAL_MEM_FENCE); }",
                    "-n", 8, "--local", 8, says="only 3 of 8 work-items")

    def test_unset_values(self):
        self.unsafe("kernel void k(global int *out) { int sum; sum += 1; out[get_global_id(0)] = sum; }",
                    says="never set in out[0]")
        self.unsafe("kernel void k(global int *out, local int *t) { if (t[0]) out[get_global_id(0)] = 1; }",
                    says="decides on a value that was never set")

    def test_fault_in_a_header(self):
        header = self.write("my lib/put.h", "void put(global int *p, int i)\n{\n    p[i] = 1;\n}\n")
        self.write("other/put.h", "// A namesake, which has no fault.\n")
        result = self.unsafe('#include "other/put.h"\n#include "put.h"\nkernel void k(global int *out) { put(out, 5); }',
                             "-I", "my lib", "-n", 1, "--count", "out=5", says="put.h, line 3")
        self.assertEqual(result["diagnostics"][0]["file"], str(header))

    def test_scaling_keeps_the_ragged_end(self):
        source = "kernel void k(global int *out, int n) { int i = get_global_id(0); if (i < %s) out[i] = i; }"
        words = ["-n", 10000001, "--local", 64, "--global", "ceil(n/lx)*lx", "--count", "out=10000001", "-a", "n=10000001"]
        result = self.unsafe(source % "n + 1", *words, says="Out of bounds")
        self.assertIn("scaled down from 10,000,001", " ".join(result["notes"]))
        self.assertEqual(result["n"] % 64, 1)
        self.outcome("ran", "check", self.write("k.cl", source % "n"), *words)

    def test_numbers_that_follow_from_the_size_shrink_with_it(self):
        pairs = "kernel void k(global int *out, int n) { int i = get_global_id(0); if (i < n) out[2 * i + 1] = i; }"
        self.unsafe(pairs, "-n", "1M", "--count", "out=1999999", says="Out of bounds")
        result = self.outcome("ran", "check", "k.cl", "-n", "1M", "--count", "out=2M", "--global", 1000192, "--local", 256)
        self.assertLess(result["global"][0], 10000)
        result = self.outcome("ran", "check", "k.cl", "-n", "1M", "--count", "out=2500000")
        self.assertIn("The count of out stayed at 2500000", " ".join(result["notes"]))
        square = "kernel void k(global int *out, int n) { out[get_global_id(1) * n + get_global_id(0) + 1] = 1; }"
        self.unsafe(square, "-n", 512, "--count", "out=512*512", says="Out of bounds")

    def test_scaling_spares_fixed_numbers_or_names_them(self):
        self.write("k.cl", """
            kernel void fill(global int *out) { out[get_global_id(0)] = 1; }
            kernel void table(global int *table) { atomic_inc(&table[65535]); }
            kernel void bins(global int *bins) { atomic_inc(&bins[255 - get_global_id(1) % 2]); }""")
        self.outcome("ran", "check", "k.cl", "-k", "fill", "-n", 30000, "--count", "out=n", "--global", 10000)
        self.outcome("ran", "check", "k.cl", "-k", "bins", "-n", 256, "--count", "bins=256")
        words = ["check", "k.cl", "-k", "table", "-n", 16384, "--count"]
        self.assertIn("write it as (65536)", " ".join(self.outcome("unsafe", *words, "table=65536")["notes"]))
        self.outcome("ran", *words, "table=(65536)")

    def test_an_exercise_can_expect_a_fault(self):
        self.write("race.kiln", f"[experiment]\nsource = {MISTAKES / 'racy-total.cl'}\nstatus = unsafe\n")
        self.assertIn("ok 1 - race.kiln: unsafe", self.kiln("test", "race.kiln").stdout.splitlines())

    def test_the_users_own_oclgrind_settings_hide_nothing(self):
        self.outcome("unsafe", "check", MISTAKES / "racy-total.cl", env={"OCLGRIND_LOG": str(self.folder / "log")})


class JoinedVectors(KilnTest):
    """They crash Oclgrind's search for unset values."""

    def check(self, status, index, says):
        code = "kernel void k(global const float2 *v, global float4 *o) { int i = get_global_id(0); o[%s] = (float4)(v[i], v[i]); }"
        self.outcome(status, "check", "-n", 16, "--count", "v=n", "--count", "o=n", "--code", code % index, says=says)

    def test_other_faults_are_still_found(self):
        self.check("unsafe", "i + 1", "writes o[16]")

    def test_none_found_is_not_called_clean(self):
        self.check("unsupported", "i", "Could not check: Oclgrind crashed while it looked for unset values")


class Clean(KilnTest):
    def test_every_sample_variant(self):
        for sample in self.document("list")[0]["samples"]:
            document, done = self.document("check", sample["name"], "--variant", "all", "-n", 4099, "--timeout", 300)
            self.assertEqual([(r["variant"], r["status"], r["diagnostics"]) for r in document["results"]],
                             [(variant, "verified", []) for variant in sample["variants"]])
            self.assertEqual(done.returncode, 0)

    def test_both_forms_of_a_variant_are_checked(self):
        source = self.kiln("source", "mult", "--variant", "all").stdout
        for right, wrong in [("min((ulong)first + 16384, n)", "first + 16384"), ("v < n / 4", "v <= n / 4")]:
            self.assertIn(right, source)
            self.outcome("unsafe", "check", "mult", "-n", 1001, "--code", source.replace(right, wrong))

    def test_rotate(self):
        self.outcome("verified", "check", INPUTS / "awkward/rotate.cl", "-n", 64, "--expect", "out=i*32", says="found no")

    def test_functions_that_must_be_inlined(self):
        path = self.write("inlined.cl", """
            typedef struct { float a, b; } two;
            inline __attribute__((always_inline)) two pair(float x) { return (two){x, 2 * x}; }
            __attribute__((__always_inline__)) void put(global float *restrict to, two t) { *to = t.a + t.b; }
            kernel void k(global const float *x, global float *y) { put(y + get_global_id(0), pair(x[get_global_id(0)])); }""")
        self.outcome("verified", "check", path, "--expect", "y=3*x[i]")
        self.outcome("ran", "profile", path)

    def test_shipped_experiments(self):
        for name in ["pi", "life", "blocked-product", "5-square"]:
            document, done = self.document("check", ROOT / "data/experiments" / f"{name}.kiln")
            self.assertEqual(done.returncode, 0, document["results"][0]["message"])

    def test_padding_is_not_unset(self):
        self.outcome("ran", "check", self.write("k.cl", """
            typedef struct { char id; float mass; } body;
            kernel void k(global body *bodies, global float3 *points, global int *total)
            { int i = get_global_id(0); body b; b.id = 1; b.mass = 2; bodies[i] = b;
              points[i] = (float3)(i, 1, 2); atomic_inc(total); }"""), "-n", 8)


class CouldNotCheck(KilnTest):
    def test_without_the_checker(self):
        self.outcome("unsupported", "check", "vadd", env={"KILN_CHECKER": "/no/such.so"},
                     says=["Could not check", "apt install oclgrind"])

    def test_with_a_broken_checker(self):
        self.outcome("unsupported", "check", "vadd", env={"KILN_CHECKER": str(self.write("empty.so", ""))},
                     says="Could not check")

    def test_when_it_gives_up(self):
        source = "kernel void k(global int *out) { __builtin_trap(); }"
        self.outcome("unsupported", "check", self.write("k.cl", source), "-n", 1, says="Could not check")

    def test_when_it_never_ends(self):
        self.outcome("unsupported", "check", MISTAKES / "endless.cl", "-n", 64, "--timeout", 1, says="Could not check")

    def test_a_guess_is_not_blamed(self):
        result = self.outcome("unsupported", "check", MISTAKES / "far-past-end.cl", says="guessed count of out")
        self.assertEqual([(d["line"], d["severity"]) for d in result["diagnostics"]], [(4, "warning")])

    def test_too_much_data(self):
        self.outcome("unsupported", "check", INPUTS / "awkward/rotate.cl", "-n", 64, "--count", "out=100M",
                     says=["Could not check", "381 MiB"])


if __name__ == "__main__":
    main()
