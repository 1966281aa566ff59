"""What a void*, char* or uchar* holds. The right values come from NumPy, never from Kiln."""

import numpy as np

from harness import INPUTS, KilnTest, main, values

BYTES = INPUTS / "types" / "bytes.cl"
CASTS = INPUTS / "types" / "casts.cl"
NUMBERS = np.linspace(-3, 3, 64, dtype="f4")


def types(result):
    return [argument["type"] for argument in result["arguments"] if argument["count"]]


def guessed(result):
    return {guess["setting"]: guess["value"] for guess in result["guesses"] if guess["setting"].startswith("type.")}


class ByteBuffers(KilnTest):
    def run_kernel(self, status, kernel, *words, command="run", **options):
        return self.outcome(status, command, CASTS, "-k", kernel, "--repeat", 1, *words, **options)

    def save(self, **arrays):
        for name, array in arrays.items():
            np.save(self.folder / name, array)

    def test_a_stated_type_brings_its_tolerance(self):
        words = [BYTES, "-k", "third", "--against", "third_ref", "-n", 1024, "--type", "src=float", "--type", "dst=float"]
        result = self.outcome("verified", "run", *words, says="All 1,024 elements of dst")
        self.assertEqual((types(result), guessed(result)), (["float", "float"], {}))
        self.outcome("wrong", "run", *words, "--rtol", 0)
        self.outcome("ran", "check", *words)

    def test_casts_tell_the_type(self):
        self.save(want=2 * NUMBERS)
        for kernel in ["by_macro", "by_offset", "by_call", "by_overload"]:
            result = self.run_kernel("ran", kernel, "-n", 64, "-a", "src=i*6/63-3", "--save", "dst=got.npy")
            self.assertEqual(guessed(result), {"type.src": "float", "type.dst": "float"})
            got = np.load(self.folder / "got.npy")
            self.assertEqual(got.dtype, np.float32)
            np.testing.assert_allclose(got, 2 * NUMBERS, atol=1e-6)
        result = self.run_kernel("verified", "by_address", "-a", "src=i/4", "--expect", "dst=i/2", "-n", 64)
        self.assertEqual(types(result), ["half", "float"])
        result = self.run_kernel("verified", "by_macro", "-D", "T=int2", "--expect", "dst=2*src[i]", "--type", "dst=T")
        self.assertEqual(types(result), ["int2", "int2"])

    def test_a_planted_error_is_measured_in_floats(self):
        words = ["--against", "plain", "-a", "src=1"]
        self.run_kernel("wrong", "slightly_off", *words, says="element 0 is 2.002, and should be 2.")
        self.run_kernel("verified", "slightly_off", *words, "--rtol", 0.002)

    def test_typed_files_tell_the_type(self):
        self.save(real=NUMBERS, twice=2 * NUMBERS, whole=np.arange(64, dtype="i4"), wide=NUMBERS.astype("f8"),
                  inverse=(~NUMBERS.view("u4")).view("f4"))
        result = self.run_kernel("verified", "either", "-a", "src=@real.npy", "--expect", "dst=@twice.npy", "-a", "is_real=1")
        self.assertEqual((result["n"], guessed(result)), (64, {"type.src": "float", "type.dst": "float"}))
        result = self.run_kernel("verified", "either", "-a", "src=@whole.npy", "--type", "dst=int", "--expect", "dst=2*i",
                                 "-a", "is_real=0", "--type", "spare=int", "--count", "spare=8")
        self.assertEqual(types(result), ["int", "int", "int"])
        self.assertEqual(types(self.run_kernel("verified", "by_call", "-a", "src=@wide.npy", "--expect", "dst=@twice.npy")),
                         ["float", "float"])
        self.run_kernel("verified", "invert_words", "-a", "src=@real.npy", "--expect", "dst=@inverse.npy")

    def test_python_gets_and_gives_the_type(self):
        self.write("f.py", """
            import numpy as np
            def inputs(n):
                return {"src": np.linspace(-1, 1, n, dtype="f4")}
            def reference(src):
                assert src.dtype == np.float32
                return {"dst": 2 * src}""")
        words = ["--inputs", "f.py", "--against", "f.py", "-n", 64, "--count", "dst=n"]
        self.run_kernel("verified", "by_offset", *words)
        self.run_kernel("wrong", "positive_only", *words, says="32 of 64 elements")
        self.run_kernel("ran", "by_offset", "--against", "f.py", "-n", 64, "--count", "dst=n", command="check")

    def test_real_bytes_stay_bytes(self):
        data = np.arange(64) * 3
        self.save(narrow=data.astype("u1"), wide=data, real=NUMBERS)
        for words in [["-a", "src=@narrow.npy"], ["-a", "src=@wide.npy"], ["-a", "src=3*i", "--count", "src=64"]]:
            result = self.run_kernel("verified", "invert_words", *words, "--count", "dst=64", "--global", 16,
                                     "--expect", "dst=255-src[i]", "--every", 1)
            self.assertEqual((types(result), guessed(result)), (["uchar", "uchar"], {}))
            self.assertEqual(values(result["outputs"][0]), (255 - data).tolist())
        self.run_kernel("overrun", "copy_wide", "--count", "dst=63", "--global", 4)
        result = self.run_kernel("verified", "copy_wide", "-n", 64, "--global", 4, "-a", "src=i", "--expect", "dst=i")
        self.assertEqual(types(result), ["uchar", "uchar"])
        self.run_kernel("refused", "copy_bytes", "-a", "src=@real.npy", says="add --type src=float")

    def test_a_count_that_was_meant_for_floats(self):
        words = ["-n", 64, "--count", "dst=n"]
        self.assertIn("add --type dst=float", " ".join(self.run_kernel("overrun", "by_offset", *words)["notes"]))
        result = self.outcome("verified", "run", BYTES, "-k", "third", "--expect", "dst=src[i]/3", *words)
        self.assertEqual(types(result), ["float", "float"])

    def test_stress_varies_the_floats(self):
        for kernel, status in [("by_offset", "verified"), ("positive_only", "wrong")]:
            result = self.run_kernel(status, kernel, "--against", "by_call", "--assume", "n==64", "-n", 64,
                                     *(["-a", "offset=0"] if kernel == "by_offset" else []), command="stress")
            self.assertEqual(types(result), ["float", "float"])

    def test_refusals(self):
        for kernel, word, says in [("by_call", "src=float32", "“float32” is not a type"), ("by_call", "src=int);", "not a type"),
                                   ("plain", "src=int", "declares src to hold float"), ("by_offset", "offset=int", "applies to src, dst")]:
            self.assertEqual(self.run_kernel("refused", kernel, "--type", word, says=says)["setting"], "type." + word.split("=")[0])


if __name__ == "__main__":
    main()
