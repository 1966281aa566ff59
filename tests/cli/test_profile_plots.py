"""A profile's pictures, its place on the roofline, and its report."""

import os
import struct
from unittest import mock

from harness import KilnTest, main_with_recorder
from page import read_page

SPREAD = """\
    kernel void spread(global const float *in, global float *out)
    {
        const int i = get_global_id(0); // <b>&
        const float x = in[i];
        out[i * 8] = x * x + 1;
    }
"""
SHAPE = ["-n", "256", "--local", "64", "--count", "in=n", "--count", "out=8*n"]


class ProfilePlots(KilnTest):
    def setUp(self):
        super().setUp()
        self.target = [self.write("spread.cl", SPREAD), *SHAPE]

    def plot(self, *words, name="plot.svg"):
        done = self.kiln("profile", *words, "--plot", name)
        self.assertEqual(done.returncode, 0, done.stderr)
        return (self.folder / name).read_bytes()

    def test_the_default_is_the_first_findings_access(self):
        default = self.plot(*self.target)
        self.assertEqual(default, self.plot(*self.target, "--chart", "warp=out"))
        self.assertNotEqual(default, self.plot(*self.target, "--chart", "warp=4"))

    def test_variants_stand_together(self):
        picture = self.plot("transpose", "-n", "32", "--variant", "all", name="plot.png")
        self.assertEqual(struct.unpack(">II", picture[16:24]), (2 * 2 * 880, 2 * 2 * 340))

    def test_refusals_list_what_there_is(self):
        for chart, says in [("bars", "warp, roofline"), ("roofline=in", "takes no array"),
                            ("warp=3", "“in” on line 4, “out” on line 5")]:
            done = self.kiln("profile", *self.target, "--chart", chart, "--plot", "plot.svg")
            self.assertEqual(done.returncode, 2)
            self.assertIn(says, done.stderr)
            self.assertFalse((self.folder / "plot.svg").exists())

    def test_the_roofline_counts_work_only_when_asked(self):
        self.enterContext(mock.patch.dict(os.environ, XDG_CACHE_HOME=str(self.folder)))
        self.assertEqual(self.kiln("peak").returncode, 0)
        roofline = ["--chart", "roofline", "--plot", "plot.svg"]
        self.assertIsNone(self.outcome("ran", "run", *self.target)["gb_per_s"])
        counted = self.outcome("ran", "run", *self.target, *roofline)
        self.assertAlmostEqual(counted["gb_per_s"] * counted["time_ns"]["kernel"], 256 * 8, delta=1)
        self.assertAlmostEqual(counted["gflop_per_s"] / counted["gb_per_s"], 2 / 8, places=3)
        (self.folder / "plot.svg").unlink()
        self.assertRegex(self.kiln("profile", *self.target, *roofline).stdout, "(?s)Findings.*a model's count.*Plotted in")
        self.assertTrue((self.folder / "plot.svg").exists())
        self.assertIn("no such device", self.kiln("profile", *self.target, *roofline, "-d", "no such device", "--json").stderr)

    def test_report(self):
        self.outcome("wrong", "profile", *self.target, "--limit", "sectors=4", "--report", "page.html")
        page = read_page(self.folder / "page.html")
        self.assertEqual(page.texts("h2"), ["Profile", "Experiment", "Source"])
        self.assertEqual(page.one(".headline").text, "✗ Not within its limits")
        self.assertEqual([row[:5] for row in page.one(".accesses").rows()[1:]],
                         [["4", "in", "global read", "8", "4 sectors"],
                          ["5", "out", "global write", "8", "32 sectors (4 would do)"]])
        self.assertEqual(page.all("img")[0].attributes["alt"], "Line 5 writes out[…]. ✗ 32 sectors where 4 would do")
        self.assertIn("From out[8]\n4 of 32 bytes are used", page.one("figure").texts("title"))
        lines = page.one(".source").all("code")
        self.assertTrue(lines[2].text.endswith("// <b>&"))
        self.assertRegex(lines[4].attributes["data-cost"], r"^32 sectors · \d\d%$")
        self.assertEqual(page.one(".note").one("a").attributes["href"], "#" + lines[4].attributes["id"])
        self.assertTrue(page.one(".command").text.startswith("kiln profile spread.cl "))

    def test_a_failed_build_has_a_report_and_no_picture(self):
        done = self.kiln("profile", self.write("bad.cl", "kernel void k(global int *a) { a[0] = b; }"),
                         "--report", "page.html", "--plot", "plot.svg")
        self.assertEqual(done.returncode, 3)
        self.assertIn("Build log", read_page(self.folder / "page.html").texts("h2"))
        self.assertFalse((self.folder / "plot.svg").exists())


if __name__ == "__main__":
    main_with_recorder()
