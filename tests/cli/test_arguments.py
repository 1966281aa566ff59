"""Every kind of argument and range. The right values come from NumPy, never from Kiln."""

import struct

import numpy as np

from harness import KilnTest, main, values

SCALARS = {
    "char": "i1", "uchar": "u1", "short": "i2", "ushort": "u2", "int": "i4", "uint": "u4",
    "long": "i8", "ulong": "u8", "float": "f4", "double": "f8",
}


def listed(array):
    return "[" + ",".join(map(repr, np.ravel(array).tolist())) + "]"


class Arguments(KilnTest):
    def run_source(self, source, *words, status="ran", **options):
        self.write("k.cl", source)
        return self.outcome(status, "run", "k.cl", "--repeat", 1, "--every", 1, *words, **options)

    def outputs(self, source, *words):
        return {output["name"]: values(output) for output in self.run_source(source, *words)["outputs"]}

    def test_every_scalar_type_at_its_extremes(self):
        parameters, body, words, expected = [], [], [], {}
        for name, dtype in SCALARS.items():
            limits = (np.finfo if dtype[0] == "f" else np.iinfo)(dtype)
            low, high = (float(limits.min), float(limits.max)) if dtype[0] == "f" else (limits.min, limits.max)
            parameters += [f"{name} v_{name}, global const {name} *in_{name}, global {name} *out_{name}"]
            body += [f"out_{name}[i] = i ? in_{name}[0] : v_{name};"]
            words += ["-a", f"v_{name}={high!r}", "-a", f"in_{name}=[{low!r}]"]
            expected[f"out_{name}"] = [high if name != "ulong" else str(high), low]
        source = f"kernel void k({', '.join(parameters)}) {{ int i = get_global_id(0); {' '.join(body)} }}"
        self.assertEqual(self.outputs(source, "-n", 2, *words), expected)

    def test_every_vector_type(self):
        for width in (2, 3, 4, 8, 16):
            data = np.arange(3 * width).reshape(3, width)
            added = np.arange(width) + 10
            parameters = [f"{t}{width} v_{t}, global {t}{width} *a_{t}" for t in SCALARS]
            body = [f"a_{t}[i] += v_{t};" for t in SCALARS]
            words = [w for t in SCALARS for w in ("-a", f"v_{t}={listed(added)}", "-a", f"a_{t}=i")]
            source = f"kernel void k({', '.join(parameters)}) {{ int i = get_global_id(0); {' '.join(body)} }}"
            self.assertEqual(self.outputs(source, "-n", 3, *words),
                             {f"a_{t}": (data + added).ravel().tolist() for t in SCALARS})

    def test_half_storage(self):
        data = np.array([0.1, -2.5, 1000.3, 6e-8], dtype="f2")
        got = self.outputs("""kernel void k(global const half *in, global half *out)
            { int i = get_global_id(0); vstore_half(vload_half(i, in) * 3, i, out); }""", "-a", "in=[0.1,-2.5,1000.3,6e-8]")
        self.assertEqual(got, {"out": (data.astype("f4") * 3).astype("f2").tolist()})

    def test_typedefs_and_macros(self):
        result = self.run_source("""
            typedef short4 quad; typedef quad row; typedef unsigned int count_t;
            kernel void k(global row *out, count_t times, REAL step)
            { out[get_global_id(0)] = (row)(1, 2, 3, step * 4) * (short)times; }""",
            "-n", 1, "-D", "REAL=float", "-a", "times=3", "-a", "step=1.5")
        self.assertEqual([a["type"] for a in result["arguments"]], ["short4", "uint", "float"])
        self.assertEqual(values(result["outputs"][0]), [3, 6, 9, 18])

    def test_atomic_types_are_numbers(self):
        self.outcome("verified", "run", "--code", "kernel void k(global atomic_int *c) { atomic_fetch_sub(c, 1); }",
                     "--options", "-cl-std=CL3.0", "--global", 300, "-a", "c=[0]", "--expect", "c=[-300]")

    def test_structs_as_bytes(self):
        self.write("bodies.bin", struct.pack("<b3xfb3xf", 1, 1.5, 2, -4.0))
        self.write("push.bin", struct.pack("<ff", 10, 0.5))
        self.run_source("""
            typedef struct { char id; float mass; } body;
            struct push { float scale, shift; };
            kernel void k(global body *bodies, struct push push)
            { global body *b = bodies + get_global_id(0); b->mass = b->mass * push.scale + push.shift + b->id; }""",
            "-a", "bodies=@bodies.bin", "-a", "push=@push.bin", "--save", "bodies=after.bin")
        self.assertEqual(struct.unpack("<b3xfb3xf", (self.folder / "after.bin").read_bytes()), (1, 16.5, 2, -37.5))

    def test_constant_and_local_memory(self):
        got = self.outputs("""
            kernel void k(global const int *in, constant int *weights, local int *tile, global int *sums)
            {
                int l = get_local_id(0);
                tile[l] = in[get_global_id(0)] * weights[l];
                barrier(CLK_LOCAL_MEM_FENCE);
                if (l == 0) sums[get_group_id(0)] = tile[0] + tile[1] + tile[2] + tile[3];
            }""", "-n", 12, "--local", 4, "-a", "in=i*i", "-a", "weights=[1,-2,3,5]",
            "--count", "tile=lx", "--count", "sums=groups")
        self.assertEqual(got, {"sums": ((np.arange(12) ** 2).reshape(3, 4) @ [1, -2, 3, 5]).tolist()})

    def test_images_and_samplers(self):
        source = """kernel void k(read_only image2d_t in, sampler_t s, write_only image2d_t out)
            { int2 p = (int2)(get_global_id(0), get_global_id(1));
              write_imagef(out, p, read_imagef(in, s, p + (int2)(1, 0)).wzyx); }"""
        pixels = np.arange(24).reshape(2, 3, 4) + 1
        for sampler, edge in [("clamp-to-edge", pixels[:, 2:]), ("clamp,nearest", np.zeros((2, 1, 4)))]:
            got = self.outputs(source, "--count", "in=3,2", "-a", "in=i+1", "-a", f"s={sampler}")
            self.assertEqual(got, {"out": np.hstack([pixels[:, 1:], edge])[:, :, ::-1].ravel().tolist()})
        self.run_source(source, "-a", "s=wrap", status="refused", says="clamp-to-edge")

    def test_integer_images(self):
        got = self.outputs("""kernel void k(read_only image2d_t in, write_only image2d_t out)
            { int2 p = (int2)(get_global_id(0), get_global_id(1));
              write_imagei(out, p, -convert_int4(read_imageui(in, p))); }""", "-n", 2, "-a", "in=row*10+col")
        self.assertEqual(got, {"out": np.repeat([0, -1, -10, -11], 4).tolist()})

    def test_three_dimensions_with_an_offset(self):
        got = self.outputs("""kernel void k(global int *out)
            { int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
              out[((z - 3) * 3 + y) * 4 + x - 1] = x + 10 * y + 100 * z + 1000 * get_local_size(0); }""",
            "--global", "4,3,2", "--local", "gx/2,1,1", "--offset", "1,0,3", "--count", "out=gx*gy*gz")
        z, y, x = np.mgrid[3:5, 0:3, 1:5]
        self.assertEqual(got, {"out": (x + 10 * y + 100 * z + 2000).ravel().tolist()})

    def test_defines_includes_and_options(self):
        self.write("my headers/one.h", '#include "inner/two.h"\n#define ONE (TWO - 1)\n')
        self.write("my headers/inner/two.h", "#define TWO 2\n")
        got = self.outputs("""#include <one.h>
            kernel void k(global TYPE *out) { out[get_global_id(0)] = ONE + WIDTH + FLAG + MORE; }""",
            "-I", "my headers", "-D", "TYPE=unsigned int", "-DWIDTH=3", "-D", "FLAG", "--options", "-DMORE=10 -w",
            "-n", 9, "--global", "WIDTH", "--count", "out=WIDTH")
        self.assertEqual(got, {"out": [15] * 3})

    def test_swapped_arrays_keep_their_first_names(self):
        source = "kernel void k(global const int *a, global int *b) { int i = get_global_id(0); b[i] = a[i] * 2; }"
        self.assertEqual(self.outputs(source, "-a", "a=[1,5]", "--swap", "a,b", "--launches", 3),
                         {"a": [4, 20], "b": [8, 40]})

    def test_no_arguments(self):
        result = self.run_source('kernel void k(void) { printf("hello\\n"); }', "-n", 2)
        self.assertEqual(result["printed"], "hello\n" * 2)

    def test_printf_comes_from_one_run(self):
        source = 'kernel void k(global int *out) { printf("item %d: %.1f\\n", (int)get_global_id(0), 0.5f); }'
        printed = self.run_source(source, "-n", 3, "--repeat", 5)["printed"]
        self.assertEqual(sorted(printed.splitlines()), [f"item {i}: 0.5" for i in range(3)])
        flood = self.run_source(source, "-n", 20000, "--local", 100)["printed"]
        self.assertLess(len(flood), 66000)
        self.assertIn("more were printed and dropped", flood)


if __name__ == "__main__":
    main()
