"""A worker gets an experiment's files as bytes, and sends back what is to be written."""

import json
import os
import subprocess

import numpy as np
from harness import KILN, KilnTest, main

SCALE = """\
    #include "factor.h"
    #define PART "offset.h"
    #include PART
    kernel void scale(global const float *in, global float *out)
    {
        size_t i = get_global_id(0);
        out[i] = FACTOR * in[i] + OFFSET;
    }
    """
LARGE = 1_500_000  # floats: more than travels with a request


class HiddenFiles(KilnTest):
    def setUp(self):
        super().setUp()
        self.home = self.folder / "home"
        self.write("home/scale.cl", SCALE)
        self.write("home/factor.h", "#define FACTOR 3\n")
        self.write("home/lib/offset.h", "#define OFFSET 1\n")
        self.write("home/in.csv", "1.5\n2.5\n4.5\n")
        self.hidden = {"cwd": self.home, "env": {"LD_PRELOAD": os.environ["KILN_BLINDFOLD"], "KILN_TEST_HIDDEN": str(self.home)}}
        self.addCleanup(lambda: self.assertTrue((self.folder / "home.hidden").exists()))

    def test_a_sample(self):
        self.outcome("verified", "run", "vadd", "-a", "a=@in.csv", "-a", "b=1", "--save", "c=c.npy", **self.hidden)
        self.assertEqual(np.load(self.home / "c.npy").tolist(), [2.5, 3.5, 5.5])

    def test_a_source_with_headers_and_data(self):
        words = ["scale.cl", "-I", "lib", "-a", "in=@in.csv", "--expect", "out=[5.5,8.5,14.5]"]
        result = self.outcome("verified", "run", *words, "--report", "run.html", **self.hidden)
        self.assertEqual(sorted(result["headers"]), [str(self.home / "factor.h"), str(self.home / "lib/offset.h")])
        self.assertIn("offset.h", (self.home / "run.html").read_text())
        self.outcome("verified", "check", *words, **self.hidden)
        self.outcome("built", "export", *words, "program", **self.hidden)
        self.assertEqual(np.fromfile(self.home / "program/in.bin", "f4").tolist(), [1.5, 2.5, 4.5])
        self.assertEqual((self.home / "program/factor.h").read_text(), "#define FACTOR 3\n")

    def test_inline_code_finds_the_header_beside_its_file(self):
        self.write("home/lib/a.kiln", '[experiment]\ncode = #include "offset.h"\\nkernel void k(global int *out) { *out = OFFSET; }\n'
                   "size = 1\nexpect.out = 1\n")
        self.write("home/offset.h", "#define OFFSET 2\n")
        self.outcome("verified", "run", "lib/a.kiln", **self.hidden)

    def test_large_files_in_and_out(self):
        values = np.arange(LARGE, dtype="f4")
        np.save(self.home / "in.npy", values)
        (3 * values + 1).tofile(self.home / "wanted.bin")
        self.outcome("verified", "run", "scale.cl", "-I", "lib", "-a", "in=@in.npy", "--expect", "out=@wanted.bin",
                     "--save", "out=out.bin", "--save", "in=again.npy", **self.hidden)
        self.assertEqual((self.home / "out.bin").read_bytes(), (self.home / "wanted.bin").read_bytes())
        np.testing.assert_array_equal(np.load(self.home / "again.npy"), values)

    def test_a_missing_file_is_named_with_its_setting(self):
        result = self.outcome("refused", "run", "vadd", "-a", "b=@gone.npy", says=["gone.npy", "No such file"], **self.hidden)
        self.assertEqual(result["setting"], "arg.b")


class Outsiders(KilnTest):
    def setUp(self):
        super().setUp()
        self.secret = str(self.write("private/salaries.csv", "1.5\n2.5\n"))
        self.write("handed/own.csv", "3.5\n4.5\n")

    def experiment(self, data):
        return self.write("handed/a.kiln", f"[experiment]\nsample = vadd\narg.a = @own.csv\narg.b = @{data}\n")

    def test_a_report_and_an_export_name_them(self):
        (self.folder / "handed/link.csv").symlink_to(self.secret)
        for data in ["../private/salaries.csv", "link.csv"]:
            said = f"a file from outside the experiment's folder: {self.secret}."
            self.assertIn(said, self.kiln("run", self.experiment(data), "--report", "a.html").stderr)
            self.assertIn(self.secret, (self.folder / "a.html").read_text().partition("<nav>")[0])
            self.outcome("built", "export", self.experiment(data), f"program-{len(data)}", says=said)

    def test_a_header_counts(self):
        header = self.write("private/key.h", "#define KEY 7\n")
        self.write("handed/b.kiln", '[experiment]\ncode = #include "../private/key.h"\\nkernel void k(global int *out) { *out = KEY; }\n')
        self.outcome("built", "export", "handed/b.kiln", "program", says=str(header))

    def test_its_own_files_need_no_mention(self):
        self.assertEqual(self.kiln("run", self.experiment("own.csv"), "--report", "a.html").stderr, "")
        self.assertNotIn("outside", self.outcome("built", "export", self.experiment("own.csv"), "program")["message"])


class Start(KilnTest):
    def test_a_worker_serves_only_its_own_protocol(self):
        def replies(greeting):
            """All that it says, up to its end or its list of devices."""
            with subprocess.Popen([KILN, "--worker"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as worker:
                kind, protocol, length = worker.stdout.readline().split()
                self.assertEqual((kind, worker.stdout.read(int(length))), (b"hello", self.kiln("--version").stdout.split()[1].encode()))
                worker.stdin.write(greeting(int(protocol)) + b"list-devices 0 0\n")
                return worker.stdout.readline().split()[:1]
        self.assertEqual(replies(lambda protocol: b"hello %d 3\n9.9" % protocol), [b"devices"])
        self.assertEqual(replies(lambda protocol: b"hello %d 3\n9.9" % (protocol + 1)), [])
        self.assertEqual(replies(lambda protocol: b""), [])

    def test_closed_standard_streams(self):
        for closed in ["<&-", "2>&-", "<&- 2>&-"]:
            done = subprocess.run(["sh", "-c", f'exec "$0" run hello --json {closed}', KILN], stdout=subprocess.PIPE, check=True)
            self.assertEqual(json.loads(done.stdout)["results"][0]["status"], "verified")
        done = self.kiln("run", "hello", wrapper=["sh", "-c", 'exec "$0" "$@" <&- >&-'])
        self.assertEqual((done.returncode, "Bad file descriptor" in done.stderr), (2, True))


if __name__ == "__main__":
    main()
