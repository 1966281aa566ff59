"""Structs and their fields. Layouts are worked out by hand, and values by NumPy."""

import numpy as np

from harness import INPUTS, KilnTest, main, values

STRUCTS = INPUTS / "types" / "structs.cl"
FIELDS = INPUTS / "types" / "fields.cl"

POINT = np.dtype([("x", "f4"), ("y", "f4")])
SPRING = [("length", "f8"), ("end", "i8")]
# Neither the order nor the types nor the gaps are the kernel's.
BODY = np.dtype([("mass", ">f4"), ("inner", [("path", "f4", (2, 3)), ("id", "i8")]), ("springs", SPRING, 2),
                 ("age", "i4"), ("marks", "u2", 3), ("pos", "f8", 3), ("kind", "i1")])
OFFSETS = {"kind": 0, "pos": 16, "marks": 32, "age": 38, "springs": 40, "inner": 64, "mass": 128}


def leaves(array, prefix=""):
    if not array.dtype.names:
        return {prefix[:-1]: array}
    return {name: leaf for field in array.dtype.names for name, leaf in leaves(array[field], f"{prefix}{field}.").items()}


def bodies(count=8):
    array = np.zeros(count, BODY)
    for seed, leaf in enumerate(leaves(array).values()):
        leaf[...] = np.random.default_rng(seed).integers(1, 100, leaf.shape) / (4 if leaf.dtype.kind == "f" else 1)
    array["inner"]["id"] += 2**60
    return array


def advanced(array):
    array = array.copy()
    array["pos"] += array["inner"]["path"][:, 1] / 2
    array["marks"][:, 2] += array["kind"].astype("u2")
    array["springs"]["length"][:, 1] *= array["mass"]
    array["inner"]["id"] -= array["age"]
    return array


def by_name(items):
    return {item["name"]: item for item in items}


class Structs(KilnTest):
    def run_kernel(self, status, kernel, *words, command="run", **options):
        return self.outcome(status, command, FIELDS, "-k", kernel, "--repeat", 1, *words, **options)

    def save(self, **arrays):
        for name, array in arrays.items():
            np.save(self.folder / name, array)

    def convert(self, kind, source, target="out.npy", status="ran", says=()):
        self.notes = " ".join(self.run_kernel(status, f"keep_{kind}", "-a", f"x=@{source}", "--save", f"x={target}", says=says)["notes"])
        return np.load(self.folder / target) if status == "ran" and target.endswith(".npy") else None

    def assertSameFields(self, got, wanted):
        self.assertEqual({name: leaf.tolist() for name, leaf in leaves(got).items()},
                         {name: leaf.tolist() for name, leaf in leaves(wanted).items()})

    def test_padding_is_ignored_and_each_field_has_its_tolerance(self):
        words = [STRUCTS, "-k", "by_field", "--against", "whole", "-n", 64]
        outputs = by_name(self.outcome("verified", "run", *words, says="All 64 elements of out match")["outputs"])
        self.assertEqual([(name, each["type"], each["count"]) for name, each in outputs.items()],
                         [("out.tag", "char", 64), ("out.x", "float", 64), ("out", "8-byte struct", 64)])
        self.assertEqual([outputs[name]["tolerance"]["method"] for name in ["out.tag", "out.x"]], ["exact", "ulps"])
        outputs = by_name(self.outcome("wrong", "run", *words, "--rtol", 0, says="elements of out.x differ")["outputs"])
        differing = np.count_nonzero(np.arange(64, dtype="f4") * np.float32(1 / 3) != np.arange(64, dtype="f4") / np.float32(3))
        self.assertGreater(differing, 0)
        self.assertEqual((outputs["out.tag"]["mismatches"], outputs["out"]["mismatches"]), (0, outputs["out.x"]["mismatches"]))
        self.outcome("verified", "check", STRUCTS, "-k", "whole", "-n", 64, "--expect", "out.tag=1", "--expect", "out.x=i/3")

    def test_by_value(self):
        words = [STRUCTS, "-k", "by_value", "-a", "p.gain=1.5", "-a", "p.shift=2"]
        for command in ["run", "check"]:
            self.outcome("verified", command, *words, "--expect", "out=3.5")
        self.outcome("wrong", "run", *words, "--expect", "out=p.gain*p.shift")
        self.outcome("verified", "run", STRUCTS, "-k", "by_value", "--expect", "out=0")  # as in release 1.0
        self.outcome("verified", "run", STRUCTS, "-k", "by_value", "-a", "p=[1.5, 2]", "--expect", "out=3.5")
        self.outcome("verified", "run", STRUCTS, "-k", "by_value", "-a", "p=[0,0,192,63,2,0,0,0]", "--expect", "out=3.5")
        self.save(p=np.array((7, 0.25), [("shift", "i8"), ("gain", "f8")]))
        self.outcome("verified", "run", STRUCTS, "-k", "by_value", "-a", "p=@p.npy", "-a", "p.gain=p.shift/2", "--expect", "out=10.5")

    def test_nested_values_in_formulas_and_in_a_file(self):
        words = ["-a", "p.width=5", "-a", "p.weights=[1,2,3,4]", "-a", "p.steps=100*i", "-a", "out=0", "-a", "p.spring.length=0.5"]
        result = self.run_kernel("ran", "weigh", *words, "-a", "p.spring.end=launch", "--launches", 3, "--write", "w.kiln")
        self.assertEqual(values(result["outputs"][0]), [3 * (2 * i + 0.5 + 100 * (i % 2) + 5) + 3 for i in range(5)])
        self.assertEqual(self.outcome("ran", "run", "w.kiln")["outputs"], result["outputs"])
        result = self.run_kernel("verified", "weigh", "-a", "out=0", "-a", "p.weights=i", "-a", "p.steps=[3,4]",
                                 "--expect", "out=p.weights.y*i+p.spring.length+p.spring.end+p.steps[i%2]+p.width")
        self.assertIn("arg.p.spring.length", [guess["setting"] for guess in result["guesses"]])

    def test_fields_lie_where_the_compiler_puts_them(self):
        self.save(a=bodies())
        saved = self.convert("body", "a.npy")
        self.assertSameFields(saved, bodies())
        self.assertEqual(({name: place[1] for name, place in saved.dtype.fields.items()}, saved.itemsize), (OFFSETS, 160))
        self.convert("body", "a.npy", "a.bin")
        raw = np.fromfile(self.folder / "a.bin", "f4").reshape(8, 40)
        self.assertEqual(raw[:, 24:27].tolist(), bodies()["inner"]["path"][:, 1].tolist())
        self.assertSameFields(self.convert("body", "a.bin"), bodies())
        self.convert("body", "a.npy", "a.csv")
        self.assertIn("kind,pos[0],pos[1],pos[2],marks[0]", (self.folder / "a.csv").read_text())
        self.assertSameFields(self.convert("body", "a.csv"), bodies())

    def test_a_mismatch_is_named_by_its_field(self):
        self.save(a=bodies(), b=advanced(bodies()))
        words = ["-a", "in=@a.npy", "-a", "dt=0.5", "--expect", "out=@b.npy"]
        for command in ["run", "check"]:
            self.run_kernel("verified", "advance", *words, command=command)
        self.run_kernel("wrong", "advance", *words, "-D", "BUG", says=["1 of 16 components of out.springs.end", "element 11"])
        self.run_kernel("verified", "advance", "-n", 50, "--expect", "out.mass=in[i].mass", "--expect", "out.pos=in.pos[i]+dt*in[i/3].inner.path[3+i%3]",
                        "--expect", "out.inner.id=in.inner.id[i]-in[i].age+0*in[i].pos.z")

    def test_a_formula_for_the_whole_gives_bytes(self):
        words = ["-n", 8, "--expect", "out=in[i]"]
        self.assertIn("gives the bytes of out", self.run_kernel("wrong", "turn", *words, says="of out.x differ")["notes"][0])
        self.run_kernel("verified", "gather", *words, "--count", "count=1", "--unordered", "out")

    def test_packed_fields_and_one_that_is_never_written(self):
        words = ["--expect", "out.tag=160+i", "--expect", "out.value=i/4", "--expect", "out.count=1000*i"]
        self.run_kernel("verified", "pack", "-n", 7, *words, "--save", "out=out.bin", "--save", "out.value=value.csv")
        self.assertEqual(np.fromfile(self.folder / "out.bin", "u1,f4,u2").tolist(), [(160 + i, i / 4, 1000 * i) for i in range(7)])
        self.assertEqual(np.loadtxt(self.folder / "value.csv").tolist(), [i / 4 for i in range(7)])
        self.run_kernel("wrong", "pack", "-n", 9, *words, says="of out.count differs from the reference: element 7 was never written")
        self.run_kernel("overrun", "pack", "-n", 9, "--count", "out=8", says="outside out, at index 8")

    def test_a_struct_behind_a_void_pointer(self):
        blocks = np.array([(0.5, range(-3, 3)), (-2, range(6))], [("scale", "f2"), ("steps", "i1", 6)])
        self.save(blocks=blocks, want=(blocks["scale"][:, None] * blocks["steps"]).ravel())
        for words in [[], ["--type", "blocks=struct block"]]:
            result = self.run_kernel("verified", "dequantise", "-n", 12, "-a", "blocks=@blocks.npy", "--expect", "out=@want.npy", *words)
            self.assertEqual([each["type"] for each in result["arguments"]], ["8-byte struct", "half", "char[6]", "float"])

    def test_plain_arrays_are_converted_or_refused(self):
        table = np.array([[1.5, 2], [3, 4.25], [5, 6]])
        for array in [table, np.asfortranarray(table), table.ravel(), table.view("c16").ravel(), table.astype("f4").view("u1")]:
            self.save(a=array)
            self.assertEqual(self.convert("point", "a.npy").tolist(), [(1.5, 2), (3, 4.25), (5, 6)])
        self.save(a=table.T, b=np.array([[1, 2, 3.5]]))
        self.convert("point", "a.npy", status="refused", says="3 numbers along its last axis, and the struct takes 2")
        self.convert("tight", "b.npy", status="refused", says="3.5 does not fit the field count")

    def test_records_with_other_fields(self):
        self.save(more=np.array([(1, 2, 3)], [("z", "f4"), ("y", "f4"), ("x", "f4")]), less=np.array([(2,)], [("y", "f8")]),
                  unnamed=np.array([(3, 2)], "f4,f4"), swapped=np.array([(3, 2)], [("y", "f4"), ("z", "f4")]))
        for name, point, note in [("more", (3, 2), "left out"), ("less", (0, 2), ""), ("unnamed", (3, 2), "taken as bytes")]:
            self.assertEqual(self.convert("point", f"{name}.npy").tolist(), [point])
            self.assertIn(note, self.notes)
        self.convert("point", "swapped.npy", status="refused", says="has no field “x”")
        result = self.run_kernel("verified", "turn", "-n", 1, "-a", "in.x=6", "-a", "in.y=1", "--expect", "out=@less.npy")
        self.assertEqual([each["checked"] for each in result["outputs"]], [False, True, False])

    def test_tables_match_by_heading(self):
        for text in ["y,x\n2,1.5\n4,3\n", "\ufeffY;X (m)\r\n2;1,5\r\n4;3\r\n", ',"y","x"\n0,2,1.5\n1,4,3\n', "# y x\n2 1.5\n4 3\n",
                     "1.5,2\n3,4\n", "x,time,y\n1.5,9,2\n3,9,4\n", "y,x,note\n2,1.5,\n4,3,\n"]:
            self.write("a.csv", text)
            self.assertEqual(self.convert("point", "a.csv").tolist(), [(1.5, 2), (3, 4)], text)
        for text, says in [("x,why\n1,2\n", "no column “y”. Its “why”"), ("x,x\n1,2\n", "two columns"), ("1.5,2,3\n", "3 columns")]:
            self.write("a.csv", text)
            self.convert("point", "a.csv", status="refused", says=says)

    def test_python_takes_and_gives_records(self):
        self.write("f.py", """
            import numpy as np
            def inputs(n):
                points = np.zeros(n, [("x", "f8"), ("y", "i2")])
                points["x"], points["y"] = np.linspace(-1, 1, n), np.arange(n)
                return {"in": points[["y", "x"]]}
            def reference(in_):
                return {"out": np.rec.fromarrays([in_["x"] / 3, -in_["y"]], names="y,x")}
            def by_field(in_):
                return {"out": {"x": -in_["y"], "y": in_["x"] / 3}}
            def by_value(p, n):
                return np.full(n, p["gain"] + p["shift"])""")
        for function in ["f.py", "f.py:by_field"]:
            self.run_kernel("verified", "turn", "-n", 40, "--inputs", "f.py", "--against", function)
        self.run_kernel("wrong", "turn_positive", "-n", 40, "--inputs", "f.py", "--against", "f.py", says="20 of 40 elements of out.y")
        self.outcome("verified", "run", STRUCTS, "-k", "by_value", "--against", "f.py:by_value")

    def test_unions_stay_bytes(self):
        result = self.run_kernel("built", "keep_unions", command="inspect")
        self.assertEqual([(each["name"], each["type"]) for each in result["arguments"]],
                         [("x", "4-byte struct"), ("y", "8-byte struct"), ("y.key", "int"), ("y.payload", "uchar[4]")])
        self.assertRegex(" ".join(result["notes"]), "x has no fields here, since it is a union.*y.payload is a union")
        self.run_kernel("refused", "keep_unions", "-a", "x.real=1", says="it is a union")

    def test_members_that_only_the_compiler_sees(self):
        self.write("k.cl", """
            typedef struct { int a;
            #ifdef __clang__
                int hidden;
            #endif
            } more;
            typedef struct { int a;
            #ifndef __clang__
                int absent;
            #endif
            } less;
            typedef struct { int a; } plain;
            kernel void k(global more *x, global less *y, global plain *z) {}""")
        result = self.outcome("built", "inspect", "k.cl")
        self.assertEqual([each["name"] for each in result["arguments"]], ["x", "y", "z", "z.a"])

    def test_structs_past_the_limits(self):
        levels = "".join(f"typedef struct {{ s{i} m; }} s{i + 1};" for i in range(32))
        self.write("k.cl", "typedef struct { int m; } s0;" + levels + """
            typedef struct { float x[1 << 30], y; } huge;
            kernel void deep(global s31 *x, global s32 *y) {}
            kernel void large(global huge *x) {}""")
        result = self.outcome("built", "inspect", "k.cl", "-k", "deep")
        self.assertEqual([each["name"] for each in result["arguments"]], ["x", "x" + ".m" * 32, "y"])
        self.assertRegex(" ".join(result["notes"]), "y has no fields here, since it is nested too deeply")
        self.outcome("unsupported", "inspect", "k.cl", "-k", "large", says="under 4 GiB")

    def test_refusals(self):
        for words, says in [(["-a", "in.z=1"], "It has x, y."), (["--count", "in.x=4"], "for all of in"), (["-a", "n.x=1"], "no struct"),
                            (["--expect", "out.x=in[i].z"], "no array or field “in.z”"),
                            (["-a", "in.x=[1,2]", "-a", "in.y=[1,2,3]"], "3 elements, but in.y has 2")]:
            self.run_kernel("refused", "turn", *words, says=says)
        self.run_kernel("refused", "keep_tight", "-a", "x.tag=i", says=["gives 256", "field tag"])

    def test_rounding_is_measured_for_a_field(self):
        result = self.run_kernel("verified", "cancel", "--against", "cancel_factored", "-a", "in=random(1,2)")
        self.assertIn(result["outputs"][0]["tolerance"]["method"], ["double", "nudged"])

    def test_fields_move_together_in_any_order(self):
        words = ["-n", 64, "-a", "in.x=i", "-a", "in.y=i%8", "--count", "count=1", "--unordered", "out", "--expect", "out.x=i"]
        self.run_kernel("verified", "gather", *words, "--expect", "out.y=i%8")
        self.run_kernel("wrong", "gather", *words, "--expect", "out.y=(i+1)%8")

    def test_fields_of_an_array_that_is_passed_from_an_offset(self):
        words = ["-n", 4, "--count", "all=9", "--bind", "in=all", "--bind", "out=all+5", "-a", "all.x=3*i", "-a", "all.y=1"]
        self.run_kernel("verified", "turn", *words, "--expect", "out.y=in[i].x/3")
        self.run_kernel("wrong", "turn", *words, "--expect", "out.y=[0,1,2,4]", says="of all.y differs from the reference: element 8")

    def test_one_struct_of_totals(self):
        result = self.run_kernel("verified", "count_large", "-n", 64, "-a", "in=i", "--expect", "totals.key=13")
        self.assertEqual(by_name(result["arguments"])["totals"]["count"], 1)

    def test_until_reads_a_field(self):
        result = self.run_kernel("verified", "halve", "-n", 4, "-a", "x.x=40", "--until", "x[0].x<3", "--reset", "none", "--expect", "x.x=2.5")
        self.assertEqual(result["launches"], 4)

    def test_check_and_stress(self):
        self.run_kernel("unsafe", "turn_too_far", "-n", 16, "--count", "in=n", command="check", says="reads in[16]")
        self.run_kernel("wrong", "turn_positive", "--against", "turn", command="stress", says="out.y")

    def test_tuning_compares_fields(self):
        document, _ = self.document("tune", FIELDS, "-k", "advance", "-n", 16, "--local", 4, "--param", "BUG=0,1",
                                    "--constraint", "lx == 4", "--budget", 0)
        wrong = [each["message"] for each in document["results"] if each["status"] == "wrong"]
        self.assertIn("out.springs.end differs from the untuned output", wrong[0])

    def test_a_report_and_a_plot_show_fields(self):
        self.run_kernel("ran", "turn", "-n", 64, "-a", "in.y=i", "--report", "r.html", "--plot", "p.svg")
        self.assertRegex((self.folder / "r.html").read_text(), r"(?s)<code>out\.x</code>: 64 × float, sum -2016.*in\.y")

    def test_an_export_has_the_fields(self):
        self.outcome("built", "export", FIELDS, "host", "-k", "dequantise", "-n", 6, "-a", "blocks.scale=0.5", "-a", "blocks.steps=i%6")
        self.output("cc", "host/host.c", "-o", "host/host", "-lOpenCL", "-lm")
        self.assertRegex(self.output("sh", "-c", "cd host && ./host"), r"(?s)0\.5.*1\.5.*2\.5")


if __name__ == "__main__":
    main()
