""".kiln files, pipelines and `kiln test`."""

import shutil

from harness import ROOT, KilnTest, main, values

SOURCE = """
    kernel void ramp(global int *out, int step) { out[get_global_id(0)] = get_global_id(0) * step; }
    kernel void add(global const int *in, global int *out, int amount)
    { out[get_global_id(0)] = in[get_global_id(0)] + amount; }
"""

PIPELINE = """
    [experiment]
    source = k.cl
    size = 4
    expect.result = i*3+110

    [step ramp]
    bind.out = first
    arg.step = 3

    [step tens]
    kernel = add
    bind.in = first
    bind.out = second
    arg.amount = 10

    [step hundreds]
    kernel = add
    bind.in = second
    bind.out = result
    arg.amount = 100
"""


class Files(KilnTest):
    def setUp(self):
        super().setUp()
        self.write("k.cl", SOURCE)

    def test_written_file_moves_with_its_data(self):
        self.write("lab/k.cl", SOURCE)
        self.write("lab/data/in.bin", bytes([1, 0, 0, 0, 2, 0, 0, 0]))
        (self.folder / "lab/runs").mkdir()
        first = self.outcome("verified", "run", "lab/k.cl", "-k", "add", "-a", "in=@lab/data/in.bin", "-a", "amount=5",
                             "-I", "lab", "--expect", "out=[6,7]", "--write", "lab/runs/a.kiln")
        text = (self.folder / "lab/runs/a.kiln").read_text()
        for line in ["format=1", "source=../k.cl", "arg.in=@../data/in.bin", "include=../"]:
            self.assertIn(line, text.splitlines())
        shutil.move(self.folder / "lab", self.folder / "moved away")
        again = self.outcome("verified", "run", self.folder / "moved away/runs/a.kiln", cwd="/")
        self.assertEqual(again["outputs"], first["outputs"])

    def test_flags_override_and_comments_stay(self):
        path = self.write("a.kiln", "# About.\n[experiment]\nsample = mult\n# Small.\nsize = 4\narg.data = i\n")
        result = self.outcome("verified", "run", path, "-n", 3, "--write", path)
        self.assertEqual(values(result["outputs"][0]), [0, 2, 4])
        self.assertRegex(path.read_text(), r"(?s)# About\.\n.*# Small\.\nsize=3\n")

    def test_as_people_type_it(self):
        typed = '\ufeff\r\n[Experiment]\r\n  Source = "k.cl" \r\n\r\nKERNEL=ramp\r\nSize = 1 K\r\nArg.step = 2\r\n' \
                "Expect.out = 2 * i\r\nStatus = Verified\r\n"
        for text in [typed, typed.replace("\n", "")]:
            self.outcome("verified", "run", self.write("A.KILN", text.encode()), says="1,000")

    def test_mistakes(self):
        for text, says in [
            ("[experiment]\nsample = vadd\nsise = 3\n", ["a.kiln", "“sise” is not a key", "size"]),
            ("[experiment]\nshiny = 1\nformat = 2\n", "from a newer Kiln"),
            ("[experiment]\nsize = -1\n", ["size", "from 1 to"]),
            ("[experiment]\nsize = 1\nsize = 2\n", "set twice"),
            ("[experiment]\nformat = 1\nFormat = 1\n", "set twice"),
            ("[experiment]\ncode = \\q\\q\n", "for backslashes"),
            ("[experiment]\n[step a]\n[step b]\n[step a]\n", "[step a] appears twice"),
            ("[experiment]\narg[x] = 1\n", "is not a key"),
            ("size = 1\n", "[experiment]"),
            ("[experiment]\nsize 1\n", "size 1"),
            ("[experiments]\nsize = 1\n", "not a section"),
            ("[experiment]\n[step a]\nsize = 1\n", "whole experiment"),
            ("", "empty"),
            ("[experiment]\nsource = gone.cl\n", "gone.cl: No such file"),
            ("[experiment]\n".encode("utf-16"), "UTF-8"),
        ]:
            self.outcome("refused", "run", self.write("a.kiln", text), says=says)

    def test_slips_that_are_hard_to_see(self):
        for line, says in [("size = 8 # small", "a line of its own"), ("arg.a = i # ramp", "a line of its own"),
                           ("size\u00a0= 8", "no-break space")]:
            self.outcome("refused", "run", self.write("slip.kiln", f"[experiment]\nsample = vadd\n{line}\n"), says=says)

    def test_write_spares_other_files(self):
        self.outcome("refused", "run", "k.cl", "--write", "k.cl", says="ends in .kiln")
        self.assertIn("kernel void ramp", (self.folder / "k.cl").read_text())

    def test_pipeline(self):
        result = self.outcome("verified", "run", self.write("p.kiln", PIPELINE), "--write", "copy.kiln")
        self.assertEqual(result["kernel"], "ramp+add+add")
        self.assertEqual({output["name"]: values(output) for output in result["outputs"]},
                         {"first": [0, 3, 6, 9], "second": [10, 13, 16, 19], "result": [110, 113, 116, 119]})
        self.assertEqual(self.outcome("verified", "run", "copy.kiln")["outputs"], result["outputs"])
        self.outcome("refused", "run", self.write("p.kiln", PIPELINE.replace("arg.step", "arg.amount")), says="amount")
        uneven = self.write("p.kiln", PIPELINE + "[step last]\nkernel = ramp\nglobal = 4\nlocal = 3\n")
        self.assertEqual(self.outcome("refused", "run", uneven, says="in the step “last”")["setting"], "local")


class Marking(KilnTest):
    def test_shipped_experiments(self):
        done = self.kiln("test", ROOT / "data" / "experiments")
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertEqual(done.stdout.count(": verified\n"), len(list((ROOT / "data" / "experiments").glob("*.kiln"))))

    def test_shipped_checks_can_fail(self):
        folder = shutil.copytree(ROOT / "data" / "experiments", self.folder / "copy")
        for name, right, wrong in [("pi", "width > 0", "width > 1"), ("life", "neighbours == 2", "neighbours == 1"),
                                   ("blocked-product", "b_block[k][x]", "b_block[x][k]")]:
            source = folder / f"{name}.cl"
            source.write_text(source.read_text().replace(right, wrong))
            self.outcome("wrong", "run", folder / f"{name}.kiln")

    def test_tap(self):
        mult = "[experiment]\nsample = mult\nsize = 4\n"
        self.write("set/a.kiln", mult + "save.data = written.bin\n")
        self.write("set/b # SKIP.kiln", mult + "expect.data = 0\n")
        self.write("set/deeper/c.kiln", mult + "expect.data = 0\nstatus = wrong\n")
        self.write("set/e.kiln", "nonsense")
        self.write("set/notes.txt", "ignored")
        done = self.kiln("test", "set")
        self.assertEqual([line for line in done.stdout.splitlines() if not line.startswith("#")], [
            "TAP version 13", "ok 1 - set/a.kiln: verified", "not ok 2 - set/b \\# SKIP.kiln: wrong",
            "ok 3 - set/deeper/c.kiln: wrong", "not ok 4 - set/e.kiln", "1..4"])
        self.assertEqual(done.returncode, 1)
        self.assertFalse((self.folder / "set/written.bin").exists())
        self.assertEqual(self.kiln("test", "set/deeper", "set/a.kiln").returncode, 0)

    def test_nothing_to_test_is_a_failure(self):
        self.assertEqual(self.kiln("test", ".").returncode, 2)
        self.assertEqual(self.kiln("test", "missing").returncode, 2)


if __name__ == "__main__":
    main()
