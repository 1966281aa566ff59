"""No text of a user's can send a terminal a control character."""

import json
import os
import re
import subprocess

from harness import KILN, KilnTest, main

# As UTF-8, as a lone byte, overlong, and the 7-bit form.
HOSTILE = b"\xc2\x9b31m \x9d0; \xe0\x82\x9b \x1b[2J"
CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\udc80-\udc9f]")


class Controls(KilnTest):
    def printed(self, *words):
        done = subprocess.run([KILN, *words], cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=300)
        text = done.stdout.decode(errors="surrogateescape")
        self.assertEqual(CONTROL.findall(text), [], text)
        self.assertIn("31m", text)
        return text

    def test_printf(self):
        escaped = "".join(f"\\{byte:03o}" for byte in HOSTILE + " żółć ✓".encode())
        self.write("a.cl", f'kernel void a(global int *x) {{ x[0] = 1; printf("{escaped}\\n"); }}')
        text = self.printed("run", "a.cl", "-n", "1")
        self.assertIn("?31m", text)
        self.assertIn("żółć ✓", text)
        (result,) = json.loads(self.printed("run", "a.cl", "-n", "1", "--json"))["results"]
        self.assertIn("\x9b31m", result["printed"])

    def test_a_build_log(self):
        self.write("a.cl", b"#error " + HOSTILE + b"\n")
        self.printed("run", "a.cl")

    def test_names_and_files(self):
        name = os.fsdecode(HOSTILE)
        self.write("a.kiln", "[experiment]\nsample = \x9b31m\n")
        self.write(f"{name}.kiln", "")
        for words in ("run", f"{name}.cl"), ("run", "a.kiln"), ("run", "vadd", "-d", name), (name,):
            for form in (), ("--json",), ("--csv",):
                self.printed(*words, *form)
        self.printed("test", ".")


if __name__ == "__main__":
    main()
