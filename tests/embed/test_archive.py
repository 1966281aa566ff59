"""What libkiln.a, libkiln.so and their headers promise to a linker and a compiler."""

import re

from harness import BUILD, ROOT, KilnTest, main

ARCHIVE = BUILD / "libcore/libkiln.a"
SHARED = BUILD / "libcore/libkiln.so"
INCLUDE = ROOT / "libcore/include"
HEADERS = sorted((INCLUDE / "kiln").glob("*.h"))
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror", "-I", INCLUDE]


def code_of(path):
    return re.sub(r"/\*.*?\*/", "", path.read_text(), flags=re.DOTALL)


def functions():
    return sorted({name for header in HEADERS for name in re.findall(r"\b(kiln_\w+)\(", code_of(header))})


class Archive(KilnTest):
    def symbols(self, *flags):
        return {line.split()[0] for line in self.output("nm", "-P", *flags, ARCHIVE).splitlines() if line[-1] != ":"}

    def test_it_defines_only_its_own_names(self):
        defined = self.symbols("--extern-only", "--defined-only")
        self.assertEqual({name for name in defined if not name.startswith("kiln_")}, set())
        self.assertLessEqual(set(functions()), defined)

    def test_it_never_prints_exits_or_changes_the_process(self):
        used = self.symbols("--undefined-only")
        self.assertIn("clBuildProgram", used)
        self.assertEqual(used & {"stdout", "stderr", "printf", "puts", "perror", "exit", "_exit", "abort",
                                 "__assert_fail", "chdir", "fchdir", "setenv", "setlocale", "sigaction"}, set())

    def test_its_only_variable_is_one_lock(self):
        variables = re.findall(r" O \.(?:bss|data)(?!\.rel\.ro)\S*\s+\S+ (\S+)", self.output("objdump", "-t", ARCHIVE))
        self.assertEqual(len(variables), 1, variables)
        self.assertIn("lock", variables[0])


class Shared(KilnTest):
    def test_it_shows_the_public_functions_alone(self):
        shown = self.output("nm", "--dynamic", "--defined-only", "--format=just-symbols", SHARED)
        self.assertEqual(sorted(shown.split()), functions())

    def test_it_has_a_soname_and_needs_only_opencl_and_libc(self):
        facts = self.output("readelf", "--dynamic", SHARED)
        self.assertIn("soname: [libkiln.so.1]", facts)
        self.assertNotIn("TEXTREL", facts)
        needed = set(re.findall(r"Shared library: \[(lib\w+)", facts))
        self.assertEqual(needed - {"libm", "libpthread"}, {"libOpenCL", "libc"})

    def test_each_stored_program_runs_on_it(self):
        for source in sorted(ROOT.glob("tests/release/*/whole_api.c")):
            self.output("cc", "-I", INCLUDE, source, SHARED, f"-Wl,-rpath,{SHARED.parent}", "-lOpenCL", "-lm", "-o", "whole")
            self.output("env", "-C", source.parent, self.folder / "whole")


class Headers(KilnTest):
    def test_each_compiles_alone(self):
        self.assertGreater(len(HEADERS), 1)
        for header in HEADERS:
            source = self.write("alone.c", f"#include <kiln/{header.name}>\n" * 2)
            self.output("cc", "-std=c11", *STRICT, "-fsyntax-only", source)
            self.output("c++", "-std=c++11", *STRICT, "-fsyntax-only", "-x", "c++", source)
            if header.name != "kiln.h":
                self.assertIn(f"<kiln/{header.name}>", (INCLUDE / "kiln/kiln.h").read_text())

    def test_cplusplus_links_to_every_function(self):
        addresses = "".join(f"reinterpret_cast<void *>({name}), " for name in functions())
        source = self.write("all.cpp", f"#include <kiln/kiln.h>\nvoid *all[] = {{{addresses}}};\nint main() {{}}\n")
        self.output("c++", "-I", INCLUDE, source, ARCHIVE, "-lOpenCL", "-o", "all")

    def test_a_stored_program_uses_every_public_name(self):
        declared = "".join(map(code_of, HEADERS))
        declared = re.sub(r"typedef \w+ (kiln_arg|kiln_arg_kind) \{.*?\} \1;", "", declared, flags=re.DOTALL)  # private
        names = set(re.findall(r"\b(?:kiln|KILN)_\w+(?<!_H)\b", declared))
        fields = set(re.findall(r"^ {4,8}[\w *]+?(\w+)(?:\[\d+\])?;", declared, flags=re.MULTILINE))
        used = "".join(map(code_of, ROOT.glob("tests/release/*/whole_api.c")))
        self.assertEqual(names - set(re.findall(r"\w+", used)), set())
        self.assertIn("largest_work_items", fields)
        self.assertEqual(fields - set(re.findall(r"(?:\.|->)(\w+)", used)), set())


if __name__ == "__main__":
    main()
