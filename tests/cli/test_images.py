"""Images as a user gives them: formats and sizes from data, functions, pictures, and the other commands."""

import itertools
import shutil

import numpy as np

from harness import INPUTS, KilnTest, main
from test_data import png

SMOOTH = ["-k", "smooth", "--against", "filters.py"]
SHAPES = {"line": (7,), "buffer": (7,), "lines": (3, 7), "planes": (3, 5, 7), "volume": (3, 5, 7)}


class ImageTest(KilnTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(INPUTS / "images", self.folder, dirs_exist_ok=True)
        self.random = np.random.default_rng(1)
        self.plane = self.save("plane.npy", (48, 64))

    def save(self, name, shape, dtype=np.uint8):
        array = self.random.integers(0, np.iinfo(dtype).max if np.dtype(dtype).kind != "f" else 9, shape, endpoint=True).astype(dtype)
        np.save(self.folder / name, array)
        return array

    def run_filter(self, status, *words, says=()):
        return self.outcome(status, "run", "filters.cl", "--repeat", 1, *words, says=says)

    def guesses(self, *words):
        result = self.outcome("built", "inspect", "filters.cl", *words)
        return {guess["setting"]: guess["value"] for guess in result["guesses"]}

    def assert_saved(self, name, expected):
        saved = np.load(self.folder / name)
        self.assertEqual((saved.shape, saved.dtype), (expected.shape, expected.dtype))
        self.assertEqual(saved.tobytes(), expected.tobytes())


class Guesses(ImageTest):
    def test_data_give_the_format_and_the_size(self):
        for kernel, shape, dtype, pixel, size in [
                ("copy", (48, 64), "u1", "r,unorm8", "64,48"), ("copy", (6, 4, 1), "u2", "r,unorm16", "4,6"),
                ("copy", (6, 4), "i1", "r,snorm8", "4,6"), ("copy", (6, 8), "f8", "r,float", "8,6"),
                ("count_up", (6, 8), "u2", "r,uint16", "8,6"), ("line", (9, 4), "f2", "rgba,half", "9"),
                ("planes", (2, 3, 4), "u1", "r,unorm8", "4,3,2"), ("volume", (2, 3, 5, 4), "u1", "rgba,unorm8", "5,3,2")]:
            with self.subTest(kernel=kernel, shape=shape):
                self.save("a.npy", shape, dtype)
                guesses = self.guesses("-k", kernel, "-a", "src=@a.npy")
                self.assertEqual([guesses[key] for key in ["pixel.src", "pixel.dst", "count.dst", "global"]], [pixel, pixel, size, size])

    def test_calls_give_the_format(self):
        self.assertEqual(self.guesses("-k", "volume")["pixel.src"], "rgba,float")
        self.assertEqual(self.guesses("-k", "count_up")["pixel.dst"], "rgba,uint32")

    def test_half_calls_give_halves(self):
        # Only the text is read, so the driver needs no halves.
        source = """#define write_imageh write_imagef
                    kernel void k(read_only image1d_buffer_t a, write_only image1d_buffer_t b) { write_imageh(b, 0, read_imagef(a, 0)); }"""
        guesses = self.outcome("built", "inspect", "--code", source)["guesses"]
        self.assertEqual([guess["value"] for guess in guesses[:2]], ["rgba,float", "rgba,half"])

    def test_an_output_follows_its_input_past_a_rounded_range(self):
        self.save("a.npy", (45, 60))
        self.assertEqual(self.guesses("-k", "copy", "-a", "src=@a.npy", "--global", "64,48")["count.dst"], "60,45")
        self.assertEqual(self.guesses("-k", "copy", "-a", "src=@a.npy", "--global", "120,90")["count.dst"], "120,90")
        self.assertEqual(self.guesses("-k", "copy", "--pixel", "src=r,float", "--count", "src=n,n/2", "-n", 10)["count.dst"], "10,5")
        self.assertEqual(self.guesses("-k", "copy", "--pixel", "src=r,float", "--count", "src=n+4,n", "-n", 10)["count.dst"], "14,10")

    def test_the_range_covers_an_output_of_its_own_size(self):
        words = ["-k", "halve", "-a", "src=@plane.npy", "--against", "filters.py:halve"]
        self.run_filter("refused", *words, says=["32×24 pixels", "--count dst=32,24"])
        self.assertEqual(self.run_filter("verified", *words, "--count", "dst=32,24")["global"], [32, 24])

    def test_four_channels_keep_their_old_meaning(self):
        rgba = self.save("rgba.npy", (3, 5, 4))
        self.run_filter("ran", "-k", "copy", "-a", "src=@rgba.npy", "--save", "dst=out.npy")
        self.assert_saved("out.npy", rgba.astype(np.float32))
        np.save(self.folder / "rows.npy", rgba.reshape(3, 20).astype(np.float32))
        np.save(self.folder / "half.npy", rgba[:, [0, 2, 4, 4, 4]][[0, 2, 2]].reshape(3, 20).astype(np.float32))
        self.run_filter("verified", "-k", "halve", "-a", "src=@rows.npy", "--expect", "dst=@half.npy")


class Functions(ImageTest):
    def test_a_plane_is_right_to_one_level(self):
        words = [*SMOOTH, "-a", "src=@plane.npy"]
        (output,) = self.run_filter("verified", *words, "-a", "fault=0", says="one level")["outputs"]
        self.assertEqual((output["tolerance"]["method"], output["tolerance"]["atol"]), ("levels", 1))
        self.run_filter("verified", *words, "-a", "fault=1")
        self.run_filter("wrong", *words, "-a", "fault=1", "--atol", 0)
        self.run_filter("wrong", *words, "-a", "fault=2", says="The largest error is 2")
        self.run_filter("wrong", *words, "-a", "fault=-1", says=["48 of 3,072", "never written", "in pixel (63, 0)"])

    def test_whole_numbers_are_exact(self):
        np.save(self.folder / "more.npy", np.minimum(self.plane, 254) + 1)
        words = ["-k", "count_up", "-a", "src=@plane.npy", "--expect"]
        self.run_filter("verified", *words, "dst=@more.npy")
        self.run_filter("wrong", *words, "dst=src[i]")

    def test_real_numbers_are_fractions(self):
        words = ["-k", "smooth", "-a", "fault=0", "--inputs", "filters.py", "-n", 10, "--against"]
        self.assertEqual(self.run_filter("verified", *words, "filters.py:fractions")["global"], [10, 8])
        self.run_filter("refused", *words, "filters.py:real_levels", says="in an integer type")

    def test_each_kind_arrives_in_its_own_shape(self):
        formats = itertools.cycle([("r,unorm16", (), "uint16"), ("bgra,unorm8", (4,), "uint8")])
        for (kernel, shape), (pixel, channels, dtype) in zip(SHAPES.items(), formats):
            with self.subTest(kernel):
                result = self.run_filter("verified", "-k", kernel, "-a", "by=0", "--pixel", f"src={pixel}", "--count",
                                         "src=" + ",".join(map(str, shape[::-1])), "--against", "filters.py:invert")
                self.assertIn(f"invert() printed: {shape + channels} {dtype}", result["notes"])

    def test_weights_in_an_image_of_a_buffer(self):
        words = ["-k", "gather", "--against", "filters.py:gather"]
        self.run_filter("verified", *words, "--inputs", "filters.py:weights", "-n", 100_000)
        self.run_filter("wrong", *words, "--inputs", "filters.py:weights", "--expect", "out=table[4*i]")
        self.save("flat.npy", 40, "f4")
        result = self.run_filter("verified", *words, "-a", "table=@flat.npy", "--global", 10)
        self.assertIn("pixel.table = rgba,float", " ".join(result["notes"]))


class Files(ImageTest):
    def test_every_bit_comes_back(self):
        for kind, dtype in [("unorm8", "u1"), ("unorm16", "u2"), ("half", "f2"), ("float", "f4")]:
            pixels = self.random.uniform(1, 256 if dtype == "u1" else 65000, (5, 7, 4)).astype(dtype)
            np.save(self.folder / "in.npy", pixels)
            self.run_filter("ran", "-k", "copy", "--pixel", f"src=rgba,{kind}", "-a", "src=@in.npy", "--save", "dst=out.npy")
            self.assert_saved("out.npy", pixels)

    def test_a_buffer_is_transposed(self):
        matrix = self.save("matrix.npy", (5, 7), "f4")
        np.save(self.folder / "turned.npy", matrix.T)
        words = ["-k", "transpose", "-a", "src=@matrix.npy", "--global", "7,5"]
        self.run_filter("verified", *words, "--expect", "dst=@turned.npy", "--save", "dst=out.npy")
        self.assert_saved("out.npy", matrix.T.ravel())
        self.run_filter("wrong", *words, "--expect", "dst=@matrix.npy")

    def test_raw_planes_and_tables(self):
        self.plane.tofile(self.folder / "plane.yuv")
        np.savetxt(self.folder / "plane.csv", self.plane, "%d", ",")
        for words in [["src=@plane.yuv", "--count", "src=64,48"], ["src=@plane.csv"]]:
            self.run_filter("ran", "-k", "copy", "--pixel", "src=CL_R,CL_UNORM_INT8", "-a", *words, "--save", "dst=out.npy")
            self.assert_saved("out.npy", self.plane)

    def assert_picture(self, name, pixel, pixels):
        self.assertEqual((self.folder / name).read_bytes()[:33], png(np.atleast_3d(pixels))[:33])  # size, depth and colours
        self.run_filter("ran", "-k", "copy", "-a", f"src=@{name}", "--pixel", f"src={pixel}", "--save", "src=back.npy")
        self.assert_saved("back.npy", pixels)

    def test_pictures_keep_their_size_and_colours(self):
        self.run_filter("ran", "-k", "copy", "-a", "src=@plane.npy", "--save", "dst=out.png")
        self.assert_picture("out.png", "r,unorm8", self.plane)
        rgba = self.save("rgba.npy", (5, 7, 4))
        self.write("in.png", png(rgba))
        self.run_filter("ran", "-k", "copy", "-a", "src=@in.png", "--pixel", "src=bgra,unorm8", "--save", "src=in.npy", "--save", "dst=out.png")
        self.assert_saved("in.npy", np.ascontiguousarray(rgba[..., [2, 1, 0, 3]]))
        self.assert_picture("out.png", "rgba,unorm8", rgba)
        volume = self.save("volume.npy", (3, 5, 7), np.uint16)
        self.run_filter("ran", "-k", "planes", "-a", "by=0", "-a", "src=@volume.npy", "--save", "src=out.png")
        self.assert_picture("out.png", "r,unorm16", volume.reshape(15, 7))

    def test_mistakes_are_named(self):
        self.save("rgb.npy", (4, 6, 3))
        self.save("odd.npy", (4, 6))
        for words, setting, phrase in [
                (["--type", "src=uchar"], "type.src", "--pixel src=ORDER,TYPE"),
                (["--pixel", "src=r"], "pixel.src", "as in r,unorm8"),
                (["--pixel", "src=grey,unorm8"], "pixel.src", "“grey” is no channel order"),
                (["--pixel", "src=r,unorm9"], "pixel.src", "“unorm9” is no channel type"),
                (["--pixel", "src=r,uint8"], "pixel.src", "read_imagef on src, which is undefined for uint8"),
                (["--pixel", "src=rgba,unorm8", "-a", "src=@rgb.npy"], "arg.src", "it has 3, and a pixel of rgba,unorm8 takes 4"),
                (["--pixel", "src=rgba,unorm8", "-a", "src=@odd.npy"], "arg.src", "rows have 6 numbers"),
                (["--pixel", "src=r,unorm8", "-a", "src=0.5"], "arg.src", "whole levels, not fractions"),
                (["-a", "src=@plane.npy", "--count", "src=48,64"], "arg.src", "64 wide and 48 tall"),
                (["--pixel", "src=r,float", "--count", "src=7", "-n", 4], "count.src", "needs a width and a height")]:
            with self.subTest(words):
                self.assertEqual(self.run_filter("refused", "-k", "copy", *words, says=phrase)["setting"], setting)
        self.run_filter("refused", "-k", "gather", "--pixel", "out=r,float", says="out is no image")


class Commands(ImageTest):
    def test_check_finds_a_pixel_outside_each_kind(self):
        for kernel, pixel in [("line", "(4)"), ("buffer", "(4)"), ("lines", "(4, 1)"), ("planes", "(4, 1, 1)"), ("volume", "(4, 1, 1)")]:
            with self.subTest(kernel):
                self.outcome("unsafe", "check", "filters.cl", "-k", kernel, "-n", 4, "-a", "by=1", "--pixel", "src=r,unorm8",
                             says=f"writes pixel {pixel}, which is outside")

    def test_stress_follows_the_plane(self):
        words = ["filters.cl", *SMOOTH, "--inputs", "filters.py", "-n", 16, "--budget", 60]
        self.outcome("wrong", "stress", *words, "-a", "fault=-2", "--write", "case.kiln", says="never written")
        self.outcome("wrong", "run", "case.kiln")
        self.outcome("verified", "run", "case.kiln", "-a", "fault=0")

    def test_stress_varies_the_size_beside_a_list_of_weights(self):
        self.write("weigh.cl", """kernel void weigh(read_only image2d_t src, write_only image2d_t dst, constant float *weights)
            { int2 at = (int2)(get_global_id(0), get_global_id(1));
              write_imagef(dst, at, read_imagef(src, at) * weights[get_image_width(src) % 2]); }""")
        self.write("weigh.py", "def reference(src, weights): return src * weights[0]")
        words = ["weigh.cl", "--against", "weigh.py", "-a", "weights=[0.5,0.25]"]
        self.outcome("verified", "run", *words)
        self.outcome("wrong", "stress", *words)

    def test_stress_gives_a_kernel_without_checks_an_exact_range(self):
        document, _ = self.document("stress", "filters.cl", "-k", "copy", "--against", "smooth", "--pixel", "src=r,unorm8", "-n", 8,
                                    "-a", "src=77", "-a", "fault=0", "--budget", 60)
        self.assertEqual(document["results"][0]["status"], "verified", document["results"][0]["message"])
        self.assertGreater(document["cases"], 10)


if __name__ == "__main__":
    main()
