"""What a device has, requiring it, and kernels that use halves and subgroups.

Those are skipped on a device without them, unless KILN_MUST_HAVE names them."""

import os
import re
import xml.etree.ElementTree as xml

import numpy as np

from harness import KilnTest, main

ALWAYS = "cl_khr_global_int32_base_atomics"
HALVES = """\
    #pragma OPENCL EXTENSION cl_khr_fp16 : enable
    #define I get_global_id(0)
    kernel void axpy(half a, global const half *x, global const half *y, global half *out) { out[I] = a * x[I] + y[I]; }
    kernel void skewed(half a, global const half *x, global const half *y, global half *out) { out[I] = a * x[I] + y[I] * (half)1.03f; }
    kernel void lanes(half4 a, global const half4 *x, global half4 *out) { out[I] = a * x[I]; }
    kernel void swapped(half4 a, global const half4 *x, global half4 *out) { out[I] = a.xywz * x[I]; }
    kernel void three(half3 a, global const half3 *x, global half3 *out) { out[I] = a * x[I]; }
    typedef half8 block;
    kernel void roots(global const block *x, global block *out) { out[I] = sqrt(x[I]); }
    #define SUM(name, type, terms) kernel void name(global const half *x, global half *out) \\
        { type sum = 0; for (int k = 0; k < terms; k++) sum += x[I * 64 + k]; out[I] = sum; }
    SUM(in_halves, half, 64)
    SUM(in_floats, float, 64)
    SUM(one_short, half, 63)"""
SUBGROUPS = """\
    #define I get_global_id(0)
    #if SIZE
    #define SIZED __attribute__((intel_reqd_sub_group_size(SIZE)))
    #else
    #define SIZED
    #endif
    SIZED kernel void size(global int *out) { out[I] = get_max_sub_group_size(); }
    SIZED kernel void scan(global const int *x, global int *out) { out[I] = sub_group_scan_inclusive_add(x[I]); }
    SIZED kernel void shifted(global const int *x, global int *out) { out[I] = sub_group_scan_exclusive_add(x[I]); }"""


class AbilityTest(KilnTest):
    def device(self):
        chosen = self.outcome("built", "inspect", "vadd")["device"]["id"]
        return next(device for device in self.document("devices")[0]["devices"] if device["id"] == chosen)

    def device_with(self, name):
        device = self.device()
        if name not in device["extensions"] + device["features"]:
            self.assertNotIn(name, os.environ.get("KILN_MUST_HAVE", "").split())
            self.skipTest(f"{device['name']} lacks {name}; scripts/try-drivers has a device with it")
        return device

    def save(self, name, array):
        np.save(self.folder / name, array)
        return f"@{name}.npy"


class Devices(AbilityTest):
    def test_what_is_listed_is_what_the_compiler_has(self):
        device = self.device()
        self.assertIn(ALWAYS, device["extensions"])
        self.assertEqual(device["has_halves"], "cl_khr_fp16" in device["extensions"])
        self.assertEqual(device["has_doubles"], "__opencl_c_fp64" in device["features"])
        if device["subgroup_sizes"]:
            self.assertIn("__opencl_c_subgroups", device["features"])
        code = f"#ifdef {ALWAYS}\n#define HAS 1\n#endif\nkernel void k(global int *out) {{ out[0] = HAS; }}"
        self.outcome("verified", "run", "--code", code, "-n", 1, "--expect", "out=1", "--requires", ALWAYS)
        shown = self.kiln("devices").stdout
        self.assertLessEqual(set(device["extensions"]), set(shown.split()))
        self.assertRegex(shown, rf"Halves +{'yes' if device['has_halves'] else 'no'}\n +Subgroup sizes ")


class Requiring(KilnTest):
    def experiment(self, name, lines=""):
        self.write(name, f"[experiment]\nsample = vadd\nsize = 64\n{lines}\n")

    def test_every_command_names_what_is_lacking(self):
        for command in "run", "stress", "inspect", "check":
            result = self.outcome("unsupported", command, "vadd", "--requires", ALWAYS, "--requires", "cl_khr_made_up,cl_ext_too",
                                  says="lacks cl_khr_made_up, cl_ext_too,")
            self.assertEqual(result["setting"], "requires")

    def test_a_slip_is_refused_and_never_skipped(self):
        self.experiment("a.kiln", "requires = fp16")
        done = self.kiln("test", "a.kiln")
        self.assertEqual(done.returncode, 1)
        self.assertIn("“fp16” does not name an extension", done.stdout)

    def test_a_skip_in_tap(self):
        self.experiment("a.kiln", "requires = cl_khr_made_up\nstatus = verified")
        self.experiment("b.kiln", "requires = cl_khr_made_up\nstress = yes")
        self.experiment("c.kiln", "requires = cl_khr_made_up\nstatus = unsupported")
        self.experiment("d.kiln", f"requires = {ALWAYS}")
        done = self.kiln("test", ".")
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertEqual([(line.startswith("ok"), "# SKIP" in line) for line in done.stdout.splitlines()[1:5]],
                         [(True, True), (True, True), (True, False), (True, False)])
        self.assertIn("1..4\n# 2 of 2 ended as expected\n# 2 skipped", done.stdout)

    def test_json_and_junit_whatever_the_text(self):
        self.experiment("1 passes.kiln", "status = verified")
        self.experiment('2 <&"\x01\uffff]]>.kiln', "requires = cl_khr_made_up")
        self.write("3 fails.kiln", "[experiment]\nsource = 3.cl\n")
        self.write("3.cl", b'#error </failure> & \x02 \xff ]]>\n')
        self.write(os.fsdecode(b"4 \xff.kiln"), "no experiment")
        self.write("5 needs more.kiln", "[experiment]\ncode = #ifdef cl_khr_made_up\\nkernel void k() {}\\n#endif\n")
        document, done = self.document("test", ".", "--junit", "out.xml", errors="replace")
        self.assertEqual(done.returncode, 1)
        self.assertEqual([document[count] for count in ("passed", "failed", "skipped", "stopped")], [1, 3, 1, False])
        self.assertEqual([(result["file"][2], result["status"], result["expected"], result["outcome"]) for result in document["results"]],
                         [("1", "verified", "verified", "passed"), ("2", "unsupported", None, "skipped"),
                          ("3", "build-failed", None, "failed"), ("4", "refused", None, "failed"), ("5", "unsupported", None, "failed")])

        (suite,) = xml.parse(self.folder / "out.xml").getroot()
        self.assertEqual([suite.get(count) for count in ("tests", "failures", "skipped")], ["5", "3", "1"])
        self.assertEqual([[part.tag for part in case] for case in suite], [[], ["skipped"], ["failure"], ["failure"], ["failure"]])
        self.assertEqual(suite[1].get("name"), './2 <&"\ufffd\ufffd]]>.kiln')
        self.assertEqual(suite[2][0].get("type"), "build-failed")
        self.assertIn("</failure> &", suite[2][0].text)

    def test_a_report_that_cannot_be_written_is_refused_first(self):
        self.experiment("a.kiln")
        before = (self.folder / "a.kiln").read_text()
        for path in "a.kiln", "no folder/out.xml":
            done = self.kiln("test", "--junit", path, "a.kiln")
            self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertEqual((self.folder / "a.kiln").read_text(), before)
        self.outcome("refused", "test", "nothing here")


class Halves(AbilityTest):
    def setUp(self):
        super().setUp()
        self.device_with("cl_khr_fp16")
        self.write("halves.cl", HALVES)
        self.random = np.random.default_rng(1)

    def gives(self, status, kernel, *words):
        return self.outcome(status, "run", "halves.cl", "-k", kernel, "-n", 1024, "--repeat", 1, *words)

    def test_terms_that_cancel(self):
        x, y = self.random.uniform(-1, 1, (2, 1024)).astype(np.float16)
        given = ("-a", "a=0.3", "-a", "x=" + self.save("x", x), "-a", "y=" + self.save("y", y))
        exact = np.float64(np.float16(0.3)) * x.astype(np.float64) + y
        self.gives("verified", "axpy", *given, "--expect", "out=a*x[i]+y[i]", "--save", "out=out.npy")
        out = np.load(self.folder / "out.npy")
        self.assertEqual(out.dtype, np.float16)
        np.testing.assert_allclose(out, exact, rtol=0, atol=2 ** -10)
        self.gives("verified", "axpy", *given, "--expect", "out=" + self.save("exact", exact.astype(np.float16)))
        wrong = self.gives("wrong", "skewed", *given, "--expect", "out=a*x[i]+y[i]")
        self.assertNotIn("last digit", wrong["message"])

    def test_vectors(self):
        x = self.random.uniform(0.5, 4, (1024, 4)).astype(np.float16)
        given = ("-a", "a=[1,2,3,-0.1]", "-a", "x=" + self.save("x", x),
                 "--expect", "out=" + self.save("out", x * np.float16([1, 2, 3, -0.1])))
        self.gives("verified", "lanes", *given)
        self.gives("wrong", "swapped", *given)
        self.gives("verified", "three", "-a", "a=[1,2,3]", "-a", "x=0.5", "--expect", "out=cycle[0.5,1,1.5]")
        self.gives("verified", "roots", "-a", "x=random(0,100)", "--expect", "out=sqrt(x[i])")

    def test_a_sum_may_round_but_not_lose_a_term(self):
        given = ("--count", "x=n*64", "-a", "x=random(0,1)", "--against", "in_floats")
        self.gives("verified", "in_halves", *given)
        self.gives("wrong", "one_short", *given)


class Subgroups(AbilityTest):
    def test_a_scan_at_the_listed_sizes(self):
        device = self.device_with("__opencl_c_subgroups")
        self.write("subgroups.cl", SUBGROUPS)
        can_choose = "cl_intel_required_subgroup_size" in device["extensions"]
        x = np.random.default_rng(1).integers(-100, 100, 256, dtype=np.int32)
        self.assertTrue(device["subgroup_sizes"] or not can_choose)
        self.assertNotIn(0, device["subgroup_sizes"])
        self.assertLess(len(re.search(r"Subgroup sizes +(.*)", self.kiln("devices").stdout)[1]), 60)
        for asked in [size for size in device["subgroup_sizes"] if 64 % size == 0] if can_choose else [0]:
            words = ("run", "subgroups.cl", "-D", f"SIZE={asked}", "--options", "-cl-std=CL3.0", "-n", 256, "--local", 64, "--repeat", 1)
            size = int(self.outcome("ran", *words, "-k", "size")["outputs"][0]["samples"][0]["value"])
            self.assertEqual(size, asked or size)
            given = ("-a", "x=" + self.save("x", x), "--expect", "out=" + self.save("out", x.reshape(-1, size).cumsum(1, np.int32).ravel()))
            self.outcome("verified", *words, "-k", "scan", *given)
            self.outcome("wrong", *words, "-k", "shifted", *given)

    def test_the_option_that_a_later_built_in_needs(self):
        self.device_with("__opencl_c_work_group_collective_functions")
        words = ("run", "--code", "kernel void k(global int *out) { out[get_global_id(0)] = work_group_reduce_add(2); }",
                 "-n", 64, "--local", 16, "--expect", "out=32")
        advice = self.outcome("build-failed", *words, "--options", "-cl-std=CL1.2", says="add --options ")["message"]
        self.outcome("verified", *words, "--options", advice.split("add --options ")[1].rstrip("."))


if __name__ == "__main__":
    main()
