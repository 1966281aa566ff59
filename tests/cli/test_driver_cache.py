"""A run and the doctor both name what keeps PoCL from writing its cache."""

import resource
import subprocess

from harness import INPUTS, KilnTest, main

PRIVATE_MOUNTS = ["unshare", "--map-root-user", "--mount"]


class DriverCache(KilnTest):
    def on_disk(self, mount_options, preparation="true"):
        """The options that put the cache on a small disk, which only this command sees."""
        if subprocess.run([*PRIVATE_MOUNTS, "mount", "-t", "tmpfs", "none", self.folder]).returncode:
            self.skipTest("this system allows no private mounts")
        (self.folder / "disk").mkdir(exist_ok=True)
        script = f'mount -t tmpfs -o {mount_options} none disk && {preparation} && exec "$@"'
        return {"wrapper": [*PRIVATE_MOUNTS, "sh", "-c", script, "sh"], "env": {"POCL_CACHE_DIR": "disk"}}

    def assert_both_say(self, cause, remedy, **options):
        result = self.outcome("build-failed", "run", "vadd", says=["cache folder", cause, remedy], **options)
        self.assertNotIn("has errors", result["message"])
        findings = self.document("doctor", **options)[0]["findings"]
        (finding,) = (finding for finding in findings if finding["subject"] == "PoCL's cache")
        self.assertEqual(finding["health"], "problem")
        self.assertIn(cause, finding["seen"])
        self.assertIn(remedy, finding["advice"])

    def test_a_disk_that_is_full_or_nearly(self):
        for disk in ("size=64k", "head -c 64k /dev/zero >disk/filler"), ("size=256k",), ("nr_inodes=1",):
            self.assert_both_say("No space left", "Free some space", **self.on_disk(*disk))

    def test_a_read_only_disk(self):
        self.assert_both_say("Read-only", "POCL_CACHE_DIR", **self.on_disk("ro"))

    def test_a_limit_on_files(self):
        self.assert_both_say("too large", "ulimit -f", env={"POCL_CACHE_DIR": "cache"},
                             preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192)))

    def test_a_mistake_is_still_the_sources(self):
        result = self.outcome("build-failed", "run", INPUTS / "mistakes/typo.cl", env={"POCL_CACHE_DIR": "new/cache"})
        self.assertNotIn("cache", result["message"])
        self.assertTrue(result["diagnostics"])
        self.assertEqual(list(self.folder.glob("**/kiln-trial-*")), [])


if __name__ == "__main__":
    main()
