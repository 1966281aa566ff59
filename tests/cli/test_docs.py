"""The manual's examples run as they are written, but for the long ones' sizes and budgets."""

import os
import re
import shutil
from pathlib import Path

import numpy

from assignment import REFERENCE, STARTER
from harness import INPUTS, KILN, ROOT, KilnTest, blocks, main, needs_oclgrind

SHORTENED = """kiln() {
    case "$1 $2" in
    "tune "*) command kiln "$@" --budget 0.1 ;;
    "compare "*) command kiln "$@" --budget 0.02 ;;
    "sweep matmul") command kiln "$@" --sizes 16,32 ;;
    "run matmul") command kiln "$@" -n 64 ;;
    *) command kiln "$@" ;;
    esac
}
"""
MINE = "kernel void twice(global const float *in, global float *out) { size_t i = get_global_id(0); out[i] = 2 * in[i]; }"
COPY_PICTURE = """kernel void %s(global const uchar4 *in, global uchar4 *out)
                  { size_t i = get_global_id(1) * get_global_size(0) + get_global_id(0); out[i] = in[i]; }
               """


class Manual(KilnTest):
    def shell(self, script):
        path = f"{Path(KILN).parent}:{os.environ['PATH']}"
        return self.output("sh", "-ec", script, env={"PATH": path})

    def test_readme(self):
        self.write("mine.cl", MINE)
        self.write("edit.cl", MINE.replace("2 * in[i]", "in[i] + in[i]"))
        self.write("mine.py", "def reference(in_):\n    return 2 * in_\n")
        printed = self.shell(SHORTENED + blocks("README.md", "sh")[1])
        for phrase in ["naive", "✓ Ran", "✓ Verified · 1,000,000 elements", "✓ Held in", "the old output", "UNROLL", "Plotted in"]:
            self.assertIn(phrase, printed)

    def test_stress(self):
        self.assertEqual(self.shell(blocks("docs/stress.md", "sh")[0]).count("✓ Held in"), 2)

    def test_comparing(self):
        for name in ["old.cl", "new.cl", "main/kernels/twice.cl", "branch/kernels/twice.cl"]:
            self.write(name, MINE)
        self.write("both.cl", MINE.replace("twice", "plain") + MINE.replace("twice", "fast"))
        (examples,), recipe = blocks("docs/comparing.md", "sh"), blocks("docs/testing.md", "sh")[1]
        self.assertEqual(self.shell(SHORTENED + examples).count("The new side is"), 3)
        for name in ["main/kernels/twice.kiln", "branch/kernels/twice.kiln", "branch/kernels/added.kiln"]:
            self.write(name, "[experiment]\nsource = twice.cl\n")
        self.assertEqual(self.shell(SHORTENED + "git() { :; }; cd branch\n" + recipe).count("The new side is"), 1)

    def test_tuning(self):
        self.write("mine.cl", MINE)
        shutil.copytree(ROOT / "data/experiments", self.folder / "data/experiments")
        self.shell(SHORTENED + blocks("docs/tuning.md", "sh")[0])
        self.assertIn("define.BLOCK", (self.folder / "best.kiln").read_text())

    def test_building(self):
        self.write("scale.cl", blocks("docs/building.md", "c")[0])
        self.write("types.h", blocks("docs/building.md", "c")[1])
        command, shown = blocks("docs/building.md", "console")[0].split("\n", 1)
        self.assertIn(" ".join(shown.split()), " ".join(self.shell(command[2:] + " 2>&1 || true").split()))
        self.assertIn("✓ Verified", self.shell(blocks("docs/building.md", "sh")[0]))
        self.assertIn("ok 1 - ./scale.kiln: verified", self.shell(blocks("docs/testing.md", "sh")[0]))
        self.assertIn('tests="1" failures="0"', (self.folder / "results.xml").read_text())

    @needs_oclgrind
    def test_checking(self):
        command, shown = blocks("docs/checking.md", "console")[0].split("\n", 1)
        shutil.copy(INPUTS / "mistakes/missing-barrier.cl", self.folder)
        self.assertIn(" ".join(shown.split()), " ".join(self.shell(command[2:] + " 2>&1 || true").split()))

    def test_profile_and_trace(self):
        shutil.copy(INPUTS / "inside/early-stop.cl", self.folder)
        for page in ["docs/profile.md", "docs/trace.md"]:
            command, shown = blocks(page, "console")[0].split("\n", 1)
            printed = " ".join(self.shell(command[2:]).split())
            for part in shown.split("…"):
                self.assertIn(" ".join(part.split()), printed)
        self.assertIn("ok 1", self.shell(blocks("docs/profile.md", "sh")[0]))

    def test_data_files_and_a_pipeline(self):
        self.write("blur.cl", COPY_PICTURE % "blur")
        self.write("filters.cl", COPY_PICTURE % "blur_rows" + COPY_PICTURE % "blur_columns")
        self.write("solve.cl", "kernel void solve(global const float *a, global float *x)"
                               "{ size_t i = get_global_id(1) * 2 + get_global_id(0); x[i] = 1 / a[i]; }")
        self.write("matrix.csv", "1.0,2.0\n4.0,8.0\n")
        numpy.save(self.folder / "answer.npy", numpy.float32([[1, 0.5], [0.25, 0.125]]))
        self.shell("kiln run blur -n 16 --save blurred=photo.png")
        photo, blurred = self.folder / "photo.png", self.folder / "blurred.png"

        self.assertIn("✓ Verified · 4 elements", self.shell(blocks("docs/data-files.md", "sh")[0]))
        self.assertEqual(blurred.read_bytes(), photo.read_bytes())
        blurred.unlink()
        self.outcome("ran", "run", self.write("a.kiln", blocks("docs/experiment-files.md", "ini")[1]))
        self.assertEqual(blurred.read_bytes(), photo.read_bytes())

    def test_your_own_kernel(self):
        self.write("scale.cl", blocks("docs/your-own-kernel.md", "c")[0])
        guessed, checked, kept = map(self.shell, blocks("docs/your-own-kernel.md", "sh"))
        self.assertIn("✓ Ran", guessed)
        self.assertIn("✓ Verified · 1,000,000 elements", checked)
        self.assertIn("ok 1 - scale.kiln: verified", kept)

    def test_images(self):
        self.write("invert.cl", blocks("docs/image-arguments.md", "c")[0])
        self.write("invert.py", blocks("docs/image-arguments.md", "python")[0])
        self.assertEqual(self.shell(blocks("docs/image-arguments.md", "sh")[0]).count("✓ Verified"), 2)
        self.assertEqual(numpy.load(self.folder / "plane.npy").shape, (65, 128))

    def test_launching(self):
        self.write("host.cl", blocks("docs/launching.md", "c")[0])
        folded, searched, *others = map(self.shell, blocks("docs/launching.md", "sh"))
        self.assertRegex(folded, r"\n +0 +0 +2016\n")
        self.assertIn("held after 100 launches", " ".join(searched.split()))
        for printed in [searched, *others]:
            self.assertIn("✓ Verified", printed)

    def test_types(self):
        for name, source in zip(["narrow.cl", "drift.cl"], blocks("docs/types.md", "c")):
            self.write(name, source)
        self.assertEqual(self.shell("".join(blocks("docs/types.md", "sh"))).count("✓ Verified"), 3)

    def test_samples(self):
        self.shell(blocks("docs/samples.md", "sh")[0])
        self.assertTrue((self.folder / "softer.png").exists())
        self.assertEqual(self.shell(blocks("docs/samples.md", "sh")[1]).count("✓ Verified"), 5)
        page = (ROOT / "docs/samples.md").read_text()
        for sample in self.document("list")[0]["samples"]:
            self.assertIn(f"| `{sample['name']}` |", page)

    def test_export(self):
        self.assertIn("c[9] = 109\nsum of c = 1045\n", self.shell(blocks("docs/export.md", "sh")[0]))
        for line in blocks("docs/export.md", "c")[0].splitlines():
            self.assertIn(line, (self.folder / "my-vadd/host.c").read_text())

    def test_reports(self):
        self.shell(blocks("docs/reports.md", "sh")[0])
        self.assertIn("Verified", (self.folder / "saxpy.html").read_text())

    def test_plots(self):
        self.assertEqual(self.shell(blocks("docs/plots.md", "sh")[0]).count("Plotted in"), 4)

    def test_experiment_file(self):
        self.write("pi.cl", (ROOT / "data/experiments/pi.cl").read_text())
        self.outcome("verified", "run", self.write("a.kiln", blocks("docs/experiment-files.md", "ini")[0]))

    def test_teaching(self):
        self.write("exercise.cl", "kernel void halve(global float *x) { x[get_global_id(0)] /= 2; }")
        for name in ["divide", "multiply", "exercise"]:
            self.write(name + ".kiln", blocks("docs/teaching.md", "ini")[0])
        self.write("lesson.md", blocks("docs/teaching.md", "markdown")[0])
        self.assertEqual(self.shell("kiln run .").count("✓ Verified"), 2)
        shutil.copytree(ROOT / "data/lessons/10-find-the-bug", self.folder / "data/lessons/10")
        tested = self.shell(blocks("docs/teaching.md", "sh")[0])
        self.assertIn("solution.kiln: verified", tested)
        self.assertNotIn("-broken", tested)

    def test_marking(self):
        self.write("task.kiln", blocks("docs/marking.md", "ini")[0])
        self.write("starter.cl", STARTER)
        self.write("reference.cl", REFERENCE)
        self.write("answers/empty.cl", "")
        self.assertIn("1 answer marked", self.shell("kiln mark task.kiln answers"))

    def test_links(self):
        contents = (ROOT / "README.md").read_text().partition("\n## Manual\n")[2]
        for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
            prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
            if page.name != "README.md":
                self.assertEqual(contents.count(f"(docs/{page.name})"), 1, page.name)
            for target in re.findall(r"\]\(([^)#:]+)[#)]", prose):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")


if __name__ == "__main__":
    main()
