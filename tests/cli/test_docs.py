"""The manual's examples run as they are written."""

import os
import re
import shutil
from pathlib import Path

from harness import KILN, ROOT, KilnTest, blocks, main


class Manual(KilnTest):
    def shell(self, script):
        path = f"{Path(KILN).parent}:{os.environ['PATH']}"
        return self.output("sh", "-ec", script, env={"PATH": path})

    def test_your_own_kernel(self):
        self.write("scale.cl", blocks("docs/your-own-kernel.md", "c")[0])
        guessed, checked, kept = map(self.shell, blocks("docs/your-own-kernel.md", "sh"))
        self.assertIn("✓ Ran", guessed)
        self.assertIn("✓ Verified · 1,000,000 elements", checked)
        self.assertIn("ok 1 - scale.kiln: verified", kept)

    def test_samples(self):
        self.shell(blocks("docs/samples.md", "sh")[0])
        self.assertTrue((self.folder / "softer.png").exists())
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
        self.outcome("verified", "run", self.write("a.kiln", blocks("docs/teaching.md", "ini")[0]))
        shutil.copytree(ROOT / "data/lessons/10-find-the-bug", self.folder / "data/lessons/10")
        self.assertIn("solution.kiln: verified\n1..1\n", self.shell(blocks("docs/teaching.md", "sh")[0]))

    def test_links(self):
        for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
            prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)
            for target in re.findall(r"\]\(([^)#:]+)[#)]", prose):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")


if __name__ == "__main__":
    main()
