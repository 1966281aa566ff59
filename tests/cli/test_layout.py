"""The tree's layers, and what is installed."""

import re
import subprocess
from pathlib import Path

from harness import BUILD, ROOT, KilnTest, main

LAYERS = ["libcore/base", "libcore/model", "libcore/device", "libcore/samples", "libcore/run",
          "libcore/peak", "workbench"]
FRONT_ENDS = ["cli", "gui"]


def includes(folder):
    files = sorted((ROOT / folder).rglob("*.[ch]"))
    assert files, folder
    for path in files:
        for name in re.findall(r'^#include [<"]([^>"]+)[>"]', path.read_text(), re.MULTILINE):
            yield path, name


class Layers(KilnTest):
    def test_a_folder_uses_only_those_above_it(self):
        order = [Path(layer).name for layer in LAYERS]
        for folder in LAYERS + FRONT_ENDS:
            own = Path(folder).name
            later = set(order[order.index(own) + 1:] if own in order else []) | set(FRONT_ENDS)
            for path, name in includes(folder):
                self.assertNotIn(name.split("/")[0], later - {own}, f"{path} includes {name}")

    def test_only_one_folder_calls_opencl(self):
        for folder in set(LAYERS + FRONT_ENDS + ["libcore/include"]) - {"libcore/device"}:
            for path, name in includes(folder):
                self.assertFalse(name.startswith("CL/") or name == "device/cl.h", path)

    def test_the_library_needs_no_glib(self):
        for path, name in includes("libcore"):
            self.assertFalse(name.startswith(("glib", "gio/", "json-glib/")), path)


class Installed(KilnTest):
    def test_it_works_from_any_folder(self):
        subprocess.run(["meson", "install", "-C", BUILD, "--no-rebuild", "--quiet", "--destdir", self.folder], check=True)
        (kiln,) = self.folder.glob("**/bin/kiln")
        self.assertEqual(kiln.with_name("kiln-gui").exists(), (BUILD / "gui").exists())
        self.assertIn("Hello World!", subprocess.check_output([kiln, "run", "hello"], cwd="/", text=True))
        self.assertIn("Find the bug", subprocess.check_output([kiln, "list"], cwd="/", text=True))
        self.assertEqual(len(list(self.folder.glob("**/share/kiln/lessons/*/lesson.md"))),
                         len(list((ROOT / "data/lessons").iterdir())))


if __name__ == "__main__":
    main()
