"""What the tests of kiln capture share."""

import json
import os
import shutil
import subprocess

from harness import KilnTest

HOST = os.environ.get("KILN_CAPTURED_HOST")


class CaptureTest(KilnTest):
    def capture(self, *command, options=(), status=0, **settings):
        self.done = self.kiln("capture", *options, "--", *command, **settings)
        self.assertEqual(self.done.returncode, status, self.done.stderr)
        return self.read_capture()

    def read_capture(self):
        self.summary = json.loads((self.folder / "capture/capture.json").read_text())
        self.assertFalse((self.folder / "capture/.spool").exists())
        return {kernel["name"]: kernel for kernel in self.summary["kernels"]}

    def capture_unchanged(self, *command, env=None, **settings):
        """The program must print what it does alone."""
        alone = subprocess.run(command, cwd=self.folder, env={**os.environ, **(env or {})}, capture_output=True, text=True, check=True)
        kernels = self.capture(*command, env=env, **settings)
        self.assertTrue(alone.stdout)
        self.assertEqual(self.done.stdout, alone.stdout)
        return kernels

    def replay_all(self, kernels):
        """Each has experiments, which verify once the folder is somewhere else."""
        for kernel in kernels.values():
            self.assertTrue(kernel["experiments"], f"{kernel['name']}: {kernel['why_not']}")
        self.output("cp", "-r", "capture", "moved")
        (self.folder / "capture").rename(self.folder / "hidden")
        results = self.document("test", "moved")[0]["results"]
        (self.folder / "hidden").rename(self.folder / "capture")
        shutil.rmtree(self.folder / "moved")
        self.assertEqual(len(results), sum(len(kernel["experiments"]) for kernel in kernels.values()))
        self.assertEqual([(each["file"], each["message"]) for each in results if each["status"] != "verified"], [])

    def settings(self, name):
        lines = (self.folder / "capture" / name / "launch.kiln").read_text().splitlines()
        return dict(line.split("=", 1) for line in lines if "=" in line and not line.startswith("#"))
