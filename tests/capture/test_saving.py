"""Launches of small programs become experiments that hold what the program really passed."""

import os

import numpy as np

from capturing import HOST, CaptureTest
from harness import SEVERAL_PLATFORMS, main

RAMP = np.arange(64, dtype=np.float32)


class Saving(CaptureTest):
    def load(self, path):
        return np.load(self.folder / "capture" / path)

    def assert_holds(self, path, expected):
        self.assertEqual(self.load(path).dtype, expected.dtype)
        np.testing.assert_array_equal(self.load(path), expected)

    def assert_settings(self, name, **expected):
        settings = self.settings(name)
        self.assertEqual({key: settings.get(key.replace("_", ".")) for key in expected}, expected)

    def test_arguments_and_memory_of_every_kind(self):
        kernels = self.capture_unchanged(HOST, "arguments", "sharing", "host-memory", "images")
        self.assertEqual(len(kernels), 8)
        self.assertEqual([each["notes"] for each in kernels.values()], [[]] * 8)
        self.replay_all(kernels)

        self.assert_settings("everything-1", arg_none="null", count_tile="8", arg_pair="[1,-2.5]", arg_large="9007199254740993",
                             arg_small="-7", arg_tenth="0.1", type_bytes="float", offset="16", local="8")
        self.assertEqual(self.load("everything-1/first.npy")[["kind", "weight"]].tolist(), [(3, 0.25)])
        np.testing.assert_array_equal(self.load("everything-1/items.npy")["weight"], 2 * RAMP + 2)
        self.assert_holds("everything-1/points.npy", (np.arange(256, dtype=np.float32) + 2).reshape(64, 4)[:, :3])
        self.assert_holds("everything-1/bytes.npy", RAMP + 0.5)

        self.assert_settings("twice-1", bind_b="a", bind_sum="a")
        self.assert_holds("twice-1/a-after.npy", 2 * RAMP + 2)
        self.assert_holds("apart-1/a.npy", RAMP + 1029)
        self.assert_settings("overlapping-1", bind_rest="whole+1024")
        self.assert_holds("mapped-1/b.npy", 0 * RAMP + 100)
        self.assert_holds("hidden-1/a.npy", RAMP + 9)

        self.assert_settings("resample-1", pixel_plane="r,unorm8", arg_sampler="repeat,nearest,normalized")
        self.assert_holds("resample-1/plane.npy", (3 * np.arange(64, dtype=np.uint8)).reshape(4, 16)[:, :8])
        self.assert_holds("resample-1/volume.npy", np.arange(96, dtype=np.float32).reshape(3, 2, 4, 4))

    def test_a_launch_that_waits_for_a_user_event(self):
        self.replay_all(self.capture_unchanged(HOST, "events"))
        self.assert_holds("gated-1/sum-after.npy", 2 * RAMP)

    def test_a_launch_that_overtakes_it(self):
        self.replay_all(self.capture_unchanged(HOST, "overtaking"))
        self.assert_holds("gated-1/b.npy", 2 * RAMP)
        self.assert_holds("gated-1/sum-after.npy", 3 * RAMP)

    def test_cancelled_and_empty_launches_give_way_to_a_real_one(self):
        self.replay_all(self.capture_unchanged(HOST, "cancelled"))
        self.assert_holds("advance-1/x-after.npy", RAMP + 2)
        self.assertNotIn("left out", self.done.stderr)

    def test_launches_that_could_mislead(self):
        kernels = self.capture_unchanged(HOST, "misleading")
        self.write("edited.cl", (self.folder / "capture/held-1/kernel.cl").read_text().replace("{ ((global", "{ if (I != 9) ((global"))
        self.outcome("wrong", "run", "capture/held-1/launch.kiln", "--source", "edited.cl", says="element 9")
        self.assertIn("x already held", kernels["padded"]["notes"][0])
        self.assertEqual(kernels["held"]["notes"] + kernels["bits"]["notes"], [])
        self.outcome("verified", "run", "capture/bits-1/launch.kiln")
        self.assertIn("shares memory", kernels["punned"]["why_not"])
        self.assertIn("--local", kernels["grouped"]["notes"][0])

    def test_linking_and_headers_that_do_not_last(self):
        kernels = self.capture_unchanged(HOST, "linking")
        self.replay_all(kernels)
        self.assert_holds("linked-1/x-after.npy", 10 * (RAMP + 1) + 3)
        self.assertEqual(kernels["passing"]["experiments"], ["passing-1/launch.kiln", "passing-2/launch.kiln"])
        self.assert_settings("passing-2", define_SIGN="-", options="-cl-mad-enable")
        self.assert_holds("passing-2/x-after.npy", -3 * (RAMP + 1))

    def test_a_binary_has_a_source_only_if_it_was_built_in_the_capture(self):
        kernels = self.capture("sh", "-c", '"$0" binaries && "$0" binaries', HOST)
        self.assertEqual(kernels["cached"]["launches"], 2)
        self.replay_all(kernels)
        kernels = self.capture(HOST, "binaries", "unsavable")
        self.assertEqual([each["experiments"] for each in kernels.values()], [[], []])
        self.assertIn("binary", kernels["cached"]["why_not"])
        self.assertIn("SVM", kernels["advance"]["why_not"])
        self.assertTrue((self.folder / "capture.1/cached-1/launch.kiln").exists())
        self.replay_all(self.capture(HOST, "unsavable", "failing"))

    def test_the_typical_launch_is_saved_and_equal_data_once(self):
        kernels = self.capture(HOST, "typical")
        self.assertEqual({name: each["launches"] for name, each in kernels.items()}, {"advance": 22, "add": 2, "apart": 1})
        self.assert_settings("advance-1", arg_step="2", **{"global": "64"})
        self.assertTrue(os.path.samefile(self.folder / "capture/add-1/sum-after.npy", self.folder / "capture/apart-1/a.npy"))

    def test_chosen_launches(self):
        kernels = self.capture(HOST, "typical", options="-k advance -k add -k absent --launch 2 --launch 19".split())
        self.assertEqual(kernels["advance"]["experiments"], ["advance-2/launch.kiln", "advance-19/launch.kiln"])
        self.assert_settings("advance-19", arg_step="19")
        self.assertIn("not among", kernels["apart"]["why_not"])
        self.assertIn("“absent”", " ".join(self.summary["notes"]))
        # Its output already held the sums, which must not let an edit skip one.
        source = (self.folder / "capture/add-2/kernel.cl").read_text()
        self.write("edited.cl", source.replace("    sum[i] = a[i] + b[i];\n", "    if (i != 9) sum[i] = a[i] + b[i];\n"))
        self.outcome("wrong", "run", "capture/add-2/launch.kiln", "--source", "edited.cl", says="element 9")

    def test_the_disk_limit_stops_the_saving_and_not_the_program(self):
        kernels = self.capture_unchanged(HOST, "typical", "arguments", options=["--disk-limit", "100k"])
        self.assertEqual([name for name, each in kernels.items() if each["experiments"]], ["everything"])
        self.assertIn("--disk-limit", kernels["add"]["why_not"])
        self.assertEqual(kernels["advance"]["launches"], 22)

    def test_output_that_varies_is_marked(self):
        kernels = self.capture(HOST, "varying", "host-memory")
        self.assertEqual({name for name, each in kernels.items() if each["varies"]}, {"append", "ticks"})
        self.outcome("ran", "run", "capture/ticks-1/launch.kiln")
        was_seen = "can vary" not in " ".join(kernels["append"]["notes"])  # on a busy machine, each replay may keep the order
        self.outcome("verified", "run", "capture/append-1/launch.kiln", *([] if was_seen else ["--unordered", "list"]))

    def test_every_command_works_on_a_launch(self):
        self.capture(HOST, "arguments")
        launch = "capture/everything-1/launch.kiln"
        self.outcome("verified", "check", launch)
        self.outcome("verified", "stress", launch)
        self.assertEqual(self.document("tune", launch, "--budget", 0.5)[0]["results"][0]["status"], "verified")

    def test_a_large_launch_is_checked_at_its_ends(self):
        self.capture(HOST, "typical", options=["-k", "add"])
        self.assertIn("first and the last", " ".join(self.outcome("ran", "check", "capture/add-1/launch.kiln")["notes"]))
        self.write("edited.cl", (self.folder / "capture/add-1/kernel.cl").read_text().replace("sum[i] = a[i]", "sum[i] = a[i + 1]"))
        self.outcome("unsafe", "check", "capture/add-1/launch.kiln", "--source", "edited.cl", says="a[65536]")

    def test_a_kernel_that_depends_on_the_driver_is_found(self):
        self.capture(HOST, "unportable")
        statuses = {}
        for name in "unportable", "portable":
            results = self.document("run", f"capture/{name}-1/launch.kiln", "-d", "all", wrapper=SEVERAL_PLATFORMS)[0]["results"]
            statuses[name] = {each["status"] for each in results}
        self.assertEqual(statuses, {"unportable": {"verified", "wrong"}, "portable": {"verified"}})


main()
