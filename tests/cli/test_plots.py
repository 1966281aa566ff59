"""kiln sweep and --plot. No test asks for a speed."""

import csv
import io
import json
import os
import pty
import re
import signal
import struct
import subprocess
import zlib
from xml.etree import ElementTree

from harness import KILN, SEVERAL_PLATFORMS, KilnTest, main

ONES = """
    kernel void ones(global int *out)
    {
        out[get_global_id(0)] = get_global_size(0) == 20 ? 0 : 1;
    }
"""
HANGS = """
    kernel void hangs(global int *out)
    {
        for (volatile long k = 0; get_global_size(0) >= 20 && k < LONG_MAX; k++) {}
        out[get_global_id(0)] = 1;
    }
"""
COPY = "kernel void copy(global const int *in, global int *out) { out[get_global_id(0)] = in[get_global_id(0)]; }"
SMALL = ["vadd", "-n", "100"]


def statuses(document):
    return [(result["n"], result["status"]) for result in document["results"]]


class Sweep(KilnTest):
    def test_the_crossover_follows_from_the_times(self):
        document, done = self.document("sweep", "vadd", "--sizes", "100..1k", "--variant", "all")
        self.assertEqual(done.returncode, 0, done.stderr)
        sizes = [100, 200, 500, 1000]
        self.assertEqual(document["sizes"], sizes)
        self.assertEqual(statuses(document), [(n, "verified") for n in sizes] * 2)
        self.assertEqual([line["variant"] for line in document["crossovers"]], ["naive", "tuned"])
        for line in document["crossovers"]:
            times = [result["time_ns"] for result in document["results"] if result["variant"] == line["variant"]]
            lost = [n for n, host, ns in zip(sizes, document["host_ns"], times)
                    if ns["upload"] + ns["kernel"] + ns["download"] >= host]
            self.assertEqual(line["last_loss"], max(lost, default=None))
            self.assertEqual(line["wins_from"], next((n for n in sizes if n > max(lost, default=0)), None))

    def test_every_device(self):
        devices = self.document("devices", wrapper=SEVERAL_PLATFORMS)[0]["devices"]
        done = self.kiln("sweep", "mult", "--sizes", "8,16", "-d", "all", "--csv", wrapper=SEVERAL_PLATFORMS)
        self.assertEqual([(row["device_id"], row["n"], row["status"]) for row in csv.DictReader(io.StringIO(done.stdout))],
                         [(device["id"], n, "verified") for device in devices for n in ["8", "16"]])

    def test_table_up_to_the_size(self):
        done = self.kiln("sweep", "vadd", "-n", "32")
        self.assertRegex(done.stdout, r"Together +Host +Speed-up.*\n +8 +Verified.*\n +16 .*\n +32 .*\n\nWith transfers, the device")

    def test_default_sizes_suit_the_experiment(self):
        def swept(*words):
            document, done = self.document("sweep", self.write("copy.cl", COPY), "--repeat", "1", *words)
            self.assertEqual(done.returncode, 0, done.stderr)
            return document["sizes"], document["notes"]

        self.assertEqual(swept("--local", "32")[0], [2**k for k in range(8, 21)])
        self.assertEqual(swept("--local", "24", "-n", "240"), ([24, 48, 96, 192, 240], []))
        data = ["-a", f"in={list(range(20))}"]
        self.assertEqual(swept(*data), ([10, 20], []))
        self.assertIn("for n = 20 (in has 20 elements)", swept(*data, "--sizes", "20,21")[1][0])

    def test_it_goes_on_past_failures(self):
        words = ["sweep", self.write("ones.cl", ONES), "--sizes", "10,20,25,30", "--global", "n", "--local", "10",
                 "--expect", "out=1", "--bytes", "4*n", "--flops", "n"]
        document, done = self.document(*words, "--plot", "ones.svg")
        self.assertEqual(statuses(document), [(10, "verified"), (20, "wrong"), (25, "refused"), (30, "verified")])
        self.assertEqual(done.returncode, 1)
        self.assertEqual([result["gb_per_s"] is None for result in document["results"]], [False, True, True, False])
        self.assertEqual(document["host_ns"], [None] * 4)
        self.assertTrue((self.folder / "ones.svg").exists())
        text = self.kiln(*words).stdout
        self.assertRegex(text, r"20 +Wrong( +–)+\n")
        self.assertIn("✗ Refused at n = 25", text)
        rows = csv.DictReader(io.StringIO(self.kiln(*words, "--csv").stdout))
        self.assertEqual([any(row[f"{time}_ns"] for time in ["kernel", "kernel_min", "kernel_max", "total"]) for row in rows],
                         [True, False, False, True])

    def test_it_gives_up_where_no_size_can_help(self):
        broken = self.write("broken.cl", "kernel void k(global int *a) { a[0] = ; }")
        self.outcome("build-failed", "sweep", broken, "--sizes", "1..100")
        self.outcome("refused", "sweep", "vadd", "-d", "nothing", "--sizes", "1..100")
        document, done = self.document("sweep", self.write("hangs.cl", HANGS), "--sizes", "20..50:10", "--timeout", "0.2")
        self.assertEqual((statuses(document), done.returncode), ([(20, "timed-out"), (30, "timed-out")], 4))
        self.assertIn("two time-outs", document["notes"][0])

    def test_a_size_that_changes_nothing(self):
        words = ["sweep", self.write("ones.cl", ONES), "--sizes", "1,2"]
        self.assertNotIn("The size changed neither", self.kiln(*words).stdout)
        self.assertIn("The size changed neither", self.kiln(*words, "--global", "4", "--count", "out=4").stdout)
        self.write("ones.cl", ONES.replace("*out", "*out, int unused"))
        self.assertIn("The size changed neither",
                      self.kiln(*words, "--global", "4", "--count", "out=4", "-a", "unused=min(1,2)").stdout)

    def test_ctrl_c_keeps_what_was_measured(self):
        words = [KILN, "sweep", "vadd", "--sizes", "1..200:1", "--repeat", "5000", "--json"]
        reader, terminal = pty.openpty()
        self.addCleanup(os.close, reader)
        with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=terminal, env={**os.environ, "TERM": "xterm"}) as process:
            os.close(terminal)
            shown = b""
            while not re.search(rb"Run ([2-9]|\d\d+) of 200", shown):
                shown += os.read(reader, 4096)
            process.send_signal(signal.SIGINT)
            found = statuses(json.loads(process.communicate(timeout=60)[0]))
        self.assertEqual(process.returncode, 130)
        self.assertEqual((found[0], found[-1]), ((1, "verified"), (len(found), "cancelled")))

    def test_mistakes(self):
        self.outcome("refused", "sweep", "vadd", "--sizes", "9..1", says="smaller")
        self.outcome("refused", "sweep", *SMALL, "--sizes", "1..9", says="either")
        self.outcome("refused", "sweep", "vadd", "--save", "c=c.npy", says="single run")
        self.outcome("refused", "sweep", "vadd", "--plot", "a.svg", "--chart", "bars", says="throughput")


class Plot(KilnTest):
    def kiln(self, *words, **options):
        return super().kiln(*words, env={"XDG_CACHE_HOME": str(self.folder / "cache")}, **options)

    def plot(self, *words, name="plot.svg", code=0):
        done = self.kiln(*words, "--plot", name)
        self.assertEqual(done.returncode, code, done.stderr)
        self.assertIn(f"Plotted in {name}.", done.stdout)
        data = (self.folder / name).read_bytes()
        if name.endswith(".svg"):
            self.assertGreater(len(ElementTree.fromstring(data).findall(".//{*}use")), 40, "too few letters")
        return data

    def test_an_array_is_the_default_for_one_run(self):
        default = self.plot("run", *SMALL)
        self.assertEqual(default, self.plot("run", *SMALL, "--chart", "line=c"))
        noise = ["run", "vadd", "-n", "100k"]
        self.assertEqual(self.plot(*noise), self.plot(*noise, "--chart", "histogram"))
        self.assertNotEqual(self.plot(*noise), self.plot(*noise, "--chart", "line"))
        others = [self.plot("run", *SMALL, "--chart", chart) for chart in ["line=a", "Histogram", "timeline", "bars"]]
        self.assertEqual(len({default, *others}), 5)
        self.assertIn(b"<image", self.plot("run", "mandelbrot", "-n", "32"))

    def test_several_runs_and_searches(self):
        self.plot("run", *SMALL, "--variant", "all")
        self.plot("sweep", "vadd", "--sizes", "8..32", "--chart", "throughput")
        self.plot("tune", self.write("ones.cl", ONES), "-n", "2")

    def test_png_in_light_and_dark(self):
        for words, shade in [([], 0xFF), (["--dark"], 0x1E)]:
            data = self.plot("run", *SMALL, *words, name="A.PNG")
            self.assertEqual(struct.unpack(">4x4s8xI", data[:20]), (b"\r\n\x1a\n", 1760))
            first_row = zlib.decompressobj().decompress(data[data.index(b"IDAT") + 4:], 4)
            self.assertEqual(list(first_row[1:]), [shade] * 3)

    def test_roofline(self):
        words = ["run", self.write("ones.cl", ONES), "--chart", "roofline"]
        done = self.kiln(*words, "--plot", "plot.svg")
        self.assertEqual(done.returncode, 2)
        self.assertIn("kiln peak", done.stderr)
        self.plot("peak")
        self.assertNotEqual(self.plot(*words), self.plot(*words, "--bytes", "4*n", "--flops", "n"))

    def test_a_wrong_result_shows_its_mismatches_and_no_time(self):
        words = ["run", self.write("ones.cl", ONES), "-n", "20", "--expect", "out=1"]
        earlier = self.plot(*words, code=1)
        done = self.kiln(*words, "--chart", "bars", "--plot", "plot.svg")
        self.assertEqual(done.returncode, 1)
        self.assertEqual(done.stderr, "kiln: plot.svg was not written.\n")
        self.assertEqual((self.folder / "plot.svg").read_bytes(), earlier)

    def test_mistakes_are_refused_before_the_run(self):
        (self.folder / "folder.svg").mkdir()
        for words, phrase in [
            (["--plot", "a.pdf"], ".svg or .png"),
            (["--plot", "missing/a.svg"], "No such file"),
            (["--plot", "folder.svg"], "not an ordinary file"),
            (["--plot", "a.svg", "--chart", "pie"], "timeline"),
            (["--plot", "a.svg", "--chart", "bars=c"], "takes no array"),
            (["--plot", "a.svg", "--chart", "line", "--variant", "all"], "single run"),
            (["--chart", "bars"], "needs --plot"),
            (["--dark"], "needs --plot"),
        ]:
            self.assertIsNone(self.outcome("refused", "run", *SMALL, *words, says=phrase)["device"])
        done = self.kiln("run", *SMALL, "--plot", "a.svg", "--chart", "line=nothing")
        self.assertEqual(done.returncode, 2)
        self.assertIn("nothing", done.stderr)
        self.assertFalse((self.folder / "a.svg").exists())


if __name__ == "__main__":
    main()
