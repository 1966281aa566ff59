"""A program runs under kiln capture as it does alone, and what it did is told."""

import json
import os
import signal
import subprocess

from capturing import HOST, CaptureTest
from harness import KILN, main

OPENER = os.environ["KILN_CAPTURED_OPENER"]
WATCH = ["--disk-limit", "0"]


class Watching(CaptureTest):
    def test_streams_words_and_the_exit_status_are_the_programs(self):
        self.capture("sh", "-c", 'cat; echo "$1" >&2; exit 7', "sh", "--json <b>", input="typed\n", status=7)
        self.assertEqual(self.done.stdout, "typed\n")
        self.assertTrue(self.done.stderr.startswith("--json <b>\n"))
        self.assertIn("made no OpenCL call", self.done.stderr)
        self.assertNotIn("<b>", (self.folder / "capture/report.html").read_text())

    def test_threads_contexts_and_children_add_up(self):
        kernels = self.capture_unchanged("sh", "-c", '"$0" threads & "$0" threads; wait', HOST)
        (kernel,) = kernels.values()
        self.assertEqual((kernel["launches"], kernel["share"]), (800, 1))
        self.replay_all(kernels)
        self.assertEqual([(each["kind"], each["count"], each["bytes"]) for each in self.summary["activities"]],
                         [("upload", 8, 8 * 256), ("download", 8, 8 * 256), ("build", 8, 0)])
        events = json.loads((self.folder / "capture/trace.json").read_text())["traceEvents"]
        launches = [event for event in events if event["name"] == "advance"]
        self.assertEqual((len(launches), len({(event["pid"], event["tid"]) for event in launches})), (800, 8))
        self.assertAlmostEqual(sum(event["dur"] for event in launches) * 1000, kernel["total_ns"], delta=800)
        self.assertAlmostEqual(sorted(event["dur"] for event in launches)[399] * 1000, kernel["median_ns"], delta=2)
        self.assertTrue(all(0 < event["ts"] * 1000 < self.summary["wall_ns"] for event in launches))
        self.assertIn('aria-label="When advance ran"', (self.folder / "capture/report.html").read_text())

    def test_very_many_launches_are_all_counted(self):
        kernel = self.capture(HOST, "many", env={"LAUNCHES": "26000"})["advance"]
        events = json.loads((self.folder / "capture/trace.json").read_text())["traceEvents"]
        times = [event["dur"] * 1000 for event in sorted((event for event in events if event["name"] == "advance"), key=lambda event: event["ts"])]
        is_sampled = "estimates" in " ".join(self.summary["notes"])  # unless the machine is so busy that they are not short
        self.assertEqual((kernel["launches"], len(times) < 26000), (26000, is_sampled))
        self.assertGreaterEqual(len(times), 10900)
        self.assertEqual(kernel["total_ns"] > sum(times) + 26000, is_sampled)

    def test_it_needs_only_one_of_the_layer_and_the_preloading(self):
        for unset in ["OPENCL_LAYERS", "LD_PRELOAD", "NEITHER"]:
            for program, name in ([HOST, "unportable"], "unportable"), ([OPENER], "opened"):
                with self.subTest(unset=unset, name=name):
                    kernels = self.capture_unchanged("env", "-u", unset, *program, options=WATCH)
                    self.assertEqual(kernels[name]["launches"], 1)

    def test_calls_that_failed_are_named(self):
        kernels = self.capture_unchanged(HOST, "failing")
        self.assertEqual([(each["call"], each["kernel"], each["error"], each["count"]) for each in self.summary["failures"]],
                         [("clSetKernelArg", "advance", "CL_INVALID_ARG_SIZE", 1),
                          ("clEnqueueNDRangeKernel", "advance", "CL_INVALID_WORK_GROUP_SIZE", 2),
                          ("clCreateBuffer", None, "CL_INVALID_BUFFER_SIZE", 1)])
        self.assertIn(self.summary["failures"][1]["explanation"], self.done.stderr)
        self.assertEqual(kernels["advance"]["launches"], 1)
        self.replay_all(kernels)

    def test_a_program_without_a_driver_says_so(self):
        self.assertEqual(self.capture(HOST, "arguments", env={"OCL_ICD_VENDORS": str(self.folder)}, status=1), {})
        self.assertIn("clGetPlatformIDs failed with CL_PLATFORM_NOT_FOUND_KHR", self.done.stderr)

    def test_a_crash_keeps_what_ended_and_its_own_inputs(self):
        kernels = self.capture(HOST, "crash", status=128 + signal.SIGSEGV)
        self.assertEqual(kernels["poke"]["experiments"], ["poke-1/launch.kiln", "poke-3/launch.kiln"])
        self.assertEqual(self.settings("poke-3")["arg.index"], str(1 << 46))
        self.outcome("verified", "run", "capture/advance-1/launch.kiln")
        self.outcome("crashed", "run", "capture/poke-3/launch.kiln")

    def test_an_interruption_keeps_what_ended(self):
        for number in signal.SIGINT, signal.SIGTERM:
            with subprocess.Popen([KILN, "capture", "--json", HOST, "endless"], cwd=self.folder, stdout=subprocess.PIPE) as process:
                process.stdout.readline()
                process.send_signal(number)
                self.assertEqual(process.wait(120), 128 + number)
            self.assertEqual(self.read_capture()["advance"]["experiments"], ["advance-1/launch.kiln"])

    def test_refusals_lose_nothing(self):
        self.write("mine/notes.txt", "kept")
        self.capture("true")
        for words, phrase in [([], "Name a program"), (["--", "no-such-program"], "no-such-program"),
                              (["--output", "mine", "true"], "holds other files"), (["--launch", "0", "true"], "number")]:
            done = self.kiln("capture", *words)
            self.assertEqual(done.returncode, 2)
            self.assertIn(phrase, done.stderr)
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["capture", "mine"])
        self.assertEqual(self.read_capture(), {})


main()
