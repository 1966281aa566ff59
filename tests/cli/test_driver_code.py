"""kiln inspect --asm."""

import os
import shutil

from harness import SEVERAL_PLATFORMS, KilnTest, main


class DriverCode(KilnTest):
    def setUp(self):
        super().setUp()
        self.write("two.cl", """
            kernel void mark(global int *x) { x[get_global_id(0)] = 0x1234; }
            kernel void dot(global float *x) { x[get_global_id(0)] *= 3; }""")

    def inspect(self, *words, **options):
        return self.outcome("built", "inspect", "two.cl", "--asm", *words, **options)

    def path_without(self, *prefixes):
        """An environment whose PATH lacks the programs that start so."""
        folder = self.folder / "bin"
        folder.mkdir()
        for program in os.scandir(os.path.dirname(shutil.which("objdump"))):
            if not program.name.startswith(prefixes):
                (folder / program.name).symlink_to(program.path)
        return {"PATH": str(folder)}

    def test_pocl_gives_assembly_for_every_kernel(self):
        code = self.inspect()["driver_code"]
        for phrase in ["# mark: assembly", "0x1234", "# dot: assembly", "mul"]:
            self.assertIn(phrase, code)
        self.assertIn(code, self.kiln("inspect", "two.cl", "--asm").stdout)

    def test_only_on_request(self):
        self.assertIsNone(self.outcome("built", "inspect", "two.cl").get("driver_code"))

    def test_pocl_gives_ir_without_objdump(self):
        self.assertRegex(self.inspect(env=self.path_without("objdump"))["driver_code"], r"define .*@mark\(")

    def test_a_missing_tool_is_named(self):
        result = self.inspect(env=self.path_without("objdump", "llvm-dis"))
        self.assertIsNone(result.get("driver_code"))
        self.assertIn("needs the program objdump", " ".join(result["notes"]))

    def test_oclgrind_gives_ir(self):
        code = self.inspect("-d", "oclgrind", "-k", "mark", wrapper=SEVERAL_PLATFORMS)["driver_code"]
        self.assertIn("store i32 4660", code)
        self.assertNotIn("/proc/", code)

    def test_an_unreadable_binary_gets_a_note(self):
        result = self.inspect("-d", "rusticl", wrapper=SEVERAL_PLATFORMS)
        self.assertIsNone(result.get("driver_code"))
        self.assertIn("a form of its own", " ".join(result["notes"]))

    def test_a_failed_build_gets_a_note(self):
        self.write("bad.cl", "kernel void bad(")
        result = self.outcome("build-failed", "inspect", "bad.cl", "--asm")
        self.assertIn("no kernel was built", " ".join(result["notes"]))


if __name__ == "__main__":
    main()
