"""Valid kernels that trip up host programs and drivers."""

import shutil
import subprocess

from harness import INPUTS, SEVERAL_PLATFORMS, KilnTest, main

AWKWARD = INPUTS / "awkward"
SCALE = ["-a", "factor=0.25", "--expect", "out=i*0.25+0.5"]


class Awkward(KilnTest):
    def verified(self, name, *words, **options):
        return self.outcome("verified", "run", AWKWARD / name, *words, **options)

    def test_saved_on_windows(self):
        self.verified("bom-crlf.cl", "--expect", "out=7")

    def test_names_of_built_ins(self):
        words = ["-k", "normalize", "-a", "out=i", "-a", "length=2", "--expect", "out=i/2"]
        self.assertEqual(self.verified("builtin-names.cl", *words)["kernel"], "normalize")
        for command in ["run", "inspect"]:
            for form in [[], ["--json"]]:
                done = self.kiln(command, AWKWARD / "builtin-names.cl", *form)
                self.assertIn("length", done.stdout)
                self.assertNotIn("_cl_", done.stdout + done.stderr)

    def test_header_from_any_folder(self):
        self.verified("my folder/uses-header.cl", *SCALE)
        self.outcome("verified", "run", "uses-header.cl", *SCALE, cwd=AWKWARD / "my folder")

    def test_header_in_a_decimal_comma_locale(self):
        subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", self.folder / "de_DE.UTF-8"], check=True)
        german = {"LOCPATH": str(self.folder), "LC_ALL": "de_DE.UTF-8"}
        self.assertEqual(subprocess.check_output(["/usr/bin/printf", "%.1f", "1"], env=german), b"1,0")
        self.verified("my folder/uses-header.cl", *SCALE, env=german)

    def test_edited_header(self):
        folder = shutil.copytree(AWKWARD / "my folder", self.folder / "my folder")
        self.outcome("verified", "run", folder / "uses-header.cl", *SCALE)
        self.write("my folder/scale.h", "typedef double real;\n#define BIAS 0.75\n")
        self.outcome("wrong", "run", folder / "uses-header.cl", *SCALE, says="is 0.75, and should be 0.5")
        self.write("my folder/scale.h", "typedef double real\n")
        result = self.outcome("build-failed", "run", folder / "uses-header.cl", says="scale.h, line 1")
        self.assertEqual(result["diagnostics"][0]["file"], str(folder / "scale.h"))

    def test_header_on_every_driver(self):
        document, done = self.document("run", AWKWARD / "my folder/uses-header.cl", *SCALE, "-d", "all",
                                       wrapper=SEVERAL_PLATFORMS)
        for result in document["results"]:
            lacks_doubles = result["device"]["platform"] == "rusticl"
            self.assertEqual(result["status"], "unsupported" if lacks_doubles else "verified", result["message"])
        self.assertEqual(done.returncode, 0)

    def test_three_components(self):
        self.verified("three-components.cl", "-n", 2, "-a", "pixels=[1,2,3,4,5,6]", "--expect", "out=[6,15]")

    def test_private_array(self):
        for driver in ["pthread", "basic"]:
            self.verified("private-array.cl", "-n", 65536, "--local", 4096, "--expect", "out=pow(i%1024,2)",
                          env={"POCL_DEVICES": driver})

    def test_rotate(self):
        self.verified("rotate.cl", "-n", 64, "--expect", "out=i*32")


if __name__ == "__main__":
    main()
