"""A failed build names its true cause, and doing as it says mends the build."""

import re

from harness import SEVERAL_PLATFORMS, KilnTest, main, several_devices

TYPED = """\
    #define PASTE_(a, b) a##b
    #define PASTE(a, b) PASTE_(a, b)
    kernel void k(global const T *in, global float *out)
    {
        T first = in[0], *unused, second = in[1];
        out[1] = SHIFT(2);
        out[0] = first + second + PASTE(vload, lanes)(0, in).x;
    }"""
GIVEN = {"T": "T=float", "SHIFT": "SHIFT(x)=x+1", "lanes": "lanes=2"}
CHOICES = """\
    #if defined(OP_ADD) && (WIDTH & 3) == 0 // a comment
    kernel void add(global int *out) { out[0] = 1; }
    #elif defined OP_SUB
    kernel void sub(global int *out) { out[0] = STEP; }
    #endif
    #ifdef cl_khr_made_up
    kernel void special(global int *out) { out[0] = 3; }
    #endif
    #if BITS == 8
    #define STEP 1
    #elif BITS == 16
    #define STEP 2
    #elif defined CHECKED
    #error no such depth
    #endif"""


def defines(*words):
    return [part for word in words for part in ("-D", word)]


def called_missing(result):
    return set(re.findall(r"\w+", " ".join(re.findall(r"(?:Nothing defines|No -D gives) ([^.]*)", result["message"])))) - {"or"}


class Names(KilnTest):
    def missing(self, *words, status="build-failed", **options):
        return called_missing(self.outcome(status, "inspect", *words, **options))

    def test_each_one_that_is_left_out_and_no_other(self):
        self.write("k.cl", TYPED)
        for left_out in GIVEN:
            self.assertEqual(self.missing("k.cl", *defines(*(GIVEN[name] for name in GIVEN if name != left_out))), {left_out})
        self.outcome("built", "inspect", "k.cl", *defines(*GIVEN.values()))

    def test_all_at_once_on_every_driver(self):
        self.write("k.cl", TYPED)
        for driver in "Portable", "Oclgrind", "rusticl":
            with self.subTest(driver):
                self.assertEqual(self.missing("k.cl", "-d", driver, wrapper=SEVERAL_PLATFORMS), set(GIVEN))

    def test_a_given_macro_that_stands_for_a_missing_one(self):
        self.write("k.cl", TYPED)
        self.assertEqual(self.missing("k.cl", *defines(*GIVEN.values(), "T=real_t"), says="given to T uses real_t"), {"real_t"})
        self.assertEqual(self.missing("k.cl", *defines(*GIVEN.values(), "lanes=5"), says="paste vload5"), set())

    def test_one_that_stands_for_more_parameters(self):
        self.assertEqual(self.missing("--code", "kernel void k(global int *out, int n EXTRA) { out[0] = n; }"), {"EXTRA"})

    def test_a_slip_is_no_missing_macro(self):
        code = "#ifdef FAST\n#endif\nkernel void k(global int *out) { { int t = 1; } int half = t }"
        self.assertEqual(self.missing("--code", code), set())

    def test_a_definition_or_an_error_under_a_condition(self):
        self.write("k.cl", CHOICES)
        self.assertEqual(self.missing("k.cl", "-D", "OP_SUB", says="STEP is defined only under “#if BITS == 8” (line 9) or"), {"BITS"})
        self.assertEqual(self.missing("k.cl", *defines("OP_SUB", "BITS=12")), {"STEP"})
        self.assertEqual(self.missing("k.cl", "-D", "CHECKED", says="under “#elif defined CHECKED” (line 13)"), {"BITS"})

    def test_a_hidden_kernel(self):
        self.write("k.cl", CHOICES)
        self.assertEqual(self.missing("k.cl", status="refused", says=["add is hidden", "sub is hidden"]), {"OP_ADD", "WIDTH", "OP_SUB"})
        self.assertEqual(self.missing("k.cl", "-k", "add", *defines("OP_ADD", "WIDTH=6"), status="refused",
                                      says="“#if defined(OP_ADD) && (WIDTH & 3) == 0” (line 1)"), set())
        given = ("k.cl", *defines("OP_ADD", "WIDTH=8", "OP_SUB"))
        self.outcome("built", "inspect", *given, "-k", "add")
        self.outcome("refused", "inspect", *given, "-k", "sub", says="an #elif after “#if defined(OP_ADD)")
        self.outcome("refused", "inspect", *given, "-k", "mul", says="It has add.")
        self.outcome("unsupported", "inspect", *given, "-k", "special", says="does not have cl_khr_made_up")

    def test_a_condition_in_a_header_or_around_one(self):
        self.write("k.cl", '#ifdef cl_khr_made_up\n#define VENDOR\n#endif\n#ifdef MORE\n#include "more.h"\n#endif\n'
                           "kernel void k(global int *out) { out[0] = LANES; }")
        self.write("more.h", "\n#ifdef VENDOR\n#define LANES 4\n#endif\n")
        self.assertEqual(self.missing("k.cl", says="“#ifdef MORE” (line 4)"), {"MORE"})
        self.outcome("unsupported", "inspect", "k.cl", "-D", "MORE", says=["(more.h, line 2)", "cl_khr_made_up"])


class Offers(KilnTest):
    def follow(self, option, expected):
        message = self.outcome("build-failed", "inspect", "src/cl/k.cl")["message"]
        self.assertEqual(message.split(f"add {option} ")[-1], str(self.folder / expected))
        self.outcome("verified", "run", "src/cl/k.cl", option, expected, "-n", 1, "--expect", "out=7")

    def test_a_header_in_a_parent_folder(self):
        self.write("src/cl/k.cl", '#include "lib/seven.h"\nkernel void k(global int *out) { out[0] = SEVEN; }')
        self.outcome("build-failed", "inspect", "src/cl/k.cl", says="Name its folder with -I")
        self.write("my include/lib/seven.h", "#define SEVEN 0")
        self.write("include/lib/seven.h", "#define SEVEN 7")
        self.follow("-I", "include")

    def test_a_file_that_defines_what_is_missing(self):
        self.write("src/cl/k.cl", "int seven(void);\nkernel void k(global int *out) { out[0] = seven(); }")
        self.write("src/cl/another.cl", "int seven(void) { return 0; }\nkernel void other(global int *out) {}")
        self.write("src/cl/declares.h", "int seven(void); // int seven(void) {}")
        self.write("src/shared.cl", "int seven(void) { return 7; }")
        self.follow("--header", "src/shared.cl")


class Lacks(KilnTest):
    """On drivers that are known to lack these."""

    def lacks(self, ability, code, says, *words, drivers=("Portable", "Oclgrind", "rusticl")):
        for driver in drivers:
            with self.subTest(driver):
                device = next((device for device in several_devices() if driver in device["platform"]), None)
                if device and set(ability.split(" or ")) & set(device["extensions"] + device["features"]):
                    self.skipTest(f"{device['platform']} has {ability} here")
                self.outcome("unsupported", "run", "--code", code, *words, "-d", driver, wrapper=SEVERAL_PLATFORMS, says=says)

    def test_halves(self):
        code = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\nkernel void k(global half *x) { half v = x[0]; x[1] = v * v + v; }"
        self.lacks("cl_khr_fp16", code, "cl_khr_fp16", drivers=["Portable", "rusticl"])
        self.outcome("unsupported", "check", "--code", code, says="Could not check")

    def test_work_group_functions(self):
        code = "kernel void k(global int *x) { x[0] = work_group_reduce_add(x[1]); }"
        self.lacks("__opencl_c_work_group_collective_functions", code, ["work-group functions", "work_group_reduce_add"], "--options", "-cl-std=CL2.0", drivers=["Portable", "Oclgrind"])

    def test_subgroups(self):
        self.lacks("cl_khr_subgroups or __opencl_c_subgroups", "kernel void k(global int *x) { x[0] = sub_group_reduce_add(x[1]); }", ["cl_khr_subgroups", "sub_group_reduce_add"])

    def test_a_name_that_only_looks_like_one(self):
        code = "kernel void k(global int *x) { x[0] = get_sub_group_size; }"
        self.outcome("build-failed", "run", "--code", code, "-d", "Portable", wrapper=SEVERAL_PLATFORMS)


if __name__ == "__main__":
    main()
