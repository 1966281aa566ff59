"""A driver that crashes, aborts or hangs costs neither the other drivers nor the next run."""

import os
import signal
import subprocess
import time
from pathlib import Path

from driver_harness import DriverTest
from harness import KILN, main

POCL = "Portable Computing Language"


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


class BrokenDrivers(DriverTest):
    def tearDown(self):
        self.assertTrue(eventually(lambda: not self.processes()), "a process was left")

    def processes(self):
        """Those that this test's environment was handed down to."""
        found = []
        for environment in Path("/proc").glob("[0-9]*/environ"):
            try:
                if self.env["MOCK_DRIVER_LOG"].encode() in environment.read_bytes():
                    found.append(environment.parent)
            except OSError:
                continue
        return found

    def loads(self):
        log = Path(self.env["MOCK_DRIVER_LOG"])
        return len(log.read_text().splitlines()) if log.exists() else 0

    def platforms(self, **options):
        document, done = self.document("devices", **options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return [device["platform"] for device in document["devices"]], done.stderr


class Listing(BrokenDrivers):
    def test_healthy_drivers_take_one_worker_and_no_folder(self):
        self.add_pocl()
        self.add_mock("healthy")
        result = self.outcome("verified", "run", "vadd", "-n", 100, env={"KILN_DRIVER_TIMEOUT": "600"})
        self.assertEqual((result["notes"], self.loads()), ([], 1))
        self.assertFalse((self.folder / "cache/kiln").exists())

    def test_pocl_runs_beside_each_fault(self):
        self.add_pocl()
        for fault, reason in [("crash-loading", "Segmentation fault"), ("crash-listing", "Segmentation fault"),
                              ("abort-listing", "mock: giving up"), ("exit-listing", "crashed")]:
            with self.subTest(fault):
                vendor = self.add_mock(fault)
                (note,) = self.outcome("verified", "run", "vadd", "-n", 100)["notes"]
                self.assertIn(f"Left out {vendor}", note)
                self.assertIn(reason, note)
                vendor.unlink()

    def test_every_healthy_driver_stays(self):
        self.add_pocl()
        for fault in "healthy", "crash-listing", "hang-listing", "hang-loading":
            self.add_mock(fault)
        platforms, errors = self.platforms(env={"KILN_DRIVER_TIMEOUT": "6"})
        self.assertEqual(platforms, [POCL, "Mock"])
        self.assertRegex(errors, r"crash-listing.icd.*crashed.*\n.*hang-listing.icd.*still busy.*\n.*hang-loading.icd")

    def test_the_folder_of_healthy_drivers_is_made_once(self):
        self.add_pocl()
        self.add_mock("healthy")
        self.add_mock("crash-listing")
        self.assertEqual(self.platforms(), self.platforms())
        (folder,) = (self.folder / "cache/kiln/drivers").iterdir()
        self.assertEqual(sorted(link.resolve().name for link in folder.iterdir()), ["healthy.icd", "pocl.icd"])

    def test_without_a_cache_the_best_driver_stays(self):
        self.add_pocl()
        self.add_mock("healthy")
        self.add_mock("crash-listing")
        self.write("cache/kiln", "not a folder")
        platforms, errors = self.platforms()
        self.assertEqual(platforms, [POCL])
        self.assertRegex(errors, "healthy.icd.*cache folder")

    def test_drivers_that_fail_only_together(self):
        self.add_pocl()
        self.add_mock("crash-beside-pocl")
        platforms, errors = self.platforms()
        self.assertEqual(platforms, [POCL])
        self.assertRegex(errors, "crash-beside-pocl.icd.*loaded together")

    def test_the_other_variable_and_a_relative_folder(self):
        self.add_pocl()
        self.add_mock("crash-listing")
        platforms, errors = self.platforms(env={"OCL_ICD_VENDORS": "", "OPENCL_VENDOR_PATH": "vendors"})
        self.assertEqual(platforms, [POCL])
        self.assertIn("crash-listing.icd", errors)

    def test_a_broken_driver_that_was_chosen_is_not_replaced(self):
        self.add_pocl()
        vendor = self.add_mock("crash-listing")
        for choice in vendor, vendor.name, self.folder / "crash-listing.so":
            with self.subTest(choice):
                env = {"OCL_ICD_VENDORS": str(choice), "OPENCL_VENDOR_PATH": str(self.vendors)}
                result = self.outcome("no-device", "run", "vadd", says="kiln doctor", env=env)
                self.assertRegex(result["notes"][0], "crash-listing.*crashed")

    def test_no_device_points_to_the_doctor(self):
        for words in ["devices"], ["run", "vadd"]:
            done = self.kiln(*words)
            self.assertEqual(done.returncode, 5)
            self.assertIn("kiln doctor", done.stderr)

    def test_interrupting_or_killing_the_wait(self):
        self.add_mock("crash-loading")
        self.add_mock("hang-listing")
        env = {**os.environ, **self.env, "KILN_DRIVER_TIMEOUT": "600"}
        for command in ["devices", "doctor"]:
            for number, code in (signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL):
                with self.subTest(command=command, signal=number):
                    with subprocess.Popen([KILN, command], env=env, stderr=subprocess.DEVNULL) as kiln:
                        waiting = eventually(self.only_the_hanging_probe_is_left)
                        kiln.send_signal(number)
                    self.assertTrue(waiting)
                    self.assertEqual(kiln.returncode, code)
                    self.assertTrue(eventually(lambda: not self.processes()))

    def only_the_hanging_probe_is_left(self):
        try:
            loaded = ["hang-listing.so" in (process / "maps").read_text() and
                      b"hang-listing.icd" in (process / "environ").read_bytes() for process in self.processes()]
        except OSError:
            return False
        return sorted(loaded) == [False, True]


class Building(BrokenDrivers):
    def test_a_fault_is_the_compilers(self):
        for fault, reason in ("crash-building", "Segmentation fault"), ("abort-building", "Aborted"):
            with self.subTest(fault):
                vendor = self.add_mock(fault)
                self.outcome("crashed", "run", "vadd", "-n", 100, says=["The driver's compiler crashed", reason])
                vendor.unlink()

    def test_a_device_without_images(self):
        self.add_mock("reject-building")
        self.write("image.cl", "kernel void k(write_only image2d_t out) { write_imagef(out, (int2)0, 1); }")
        self.outcome("unsupported", "run", "image.cl", says="Mock device has no images")
        self.outcome("build-failed", "run", "--code", "kernel void k(global int *out) { /* image2d_t */ }")

    def test_the_next_run_works_with_the_same_drivers(self):
        self.add_pocl()
        self.add_mock("crash-listing")
        for name, device in ("1", "mock"), ("2", "pocl"):
            self.write(f"{name}.kiln", f"[experiment]\nformat=1\nsample=vadd\nsize=100\ndevice={device}\n")
        first = self.folder / "1.kiln"
        first.write_text(first.read_text() + "timeout=1\n")
        for fault, says in ("crash-building", "crashed"), ("hang-building", "was still busy"):
            with self.subTest(fault):
                vendor = self.add_mock(fault)
                report = self.kiln("test", "1.kiln", "2.kiln").stdout
                vendor.unlink()
                self.assertRegex(report, f"not ok 1 - 1.kiln.*\n#.*The driver's compiler {says}")
                self.assertIn("\nok 2 - 2.kiln: verified", report)


if __name__ == "__main__":
    main()
