"""Data files through the command line, against NumPy and PNGs made here."""

import io
import struct
import zlib

import numpy as np

from harness import KilnTest, main

DTYPES = {"char": "i1", "uchar": "u1", "short": "i2", "ushort": "u2", "int": "i4", "uint": "u4",
          "long": "i8", "ulong": "u8", "half": "f2", "float": "f4", "double": "f8"}
PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
PNG_COLOURS = {1: 0, 2: 4, 3: 2, 4: 6}
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]
# One source for every type, since the driver takes a second over each new one.
KEEP = "typedef struct { float mass; int id; } body;\n" + "".join(
    f"kernel void keep_{element}(global {element} *x) {{ }}\n"
    for element in ["body", *(scalar + lanes for scalar in DTYPES for lanes in ["", "2", "3", "4", "8"]
                              if scalar != "half" or not lanes)])


def npy(array, version=None):
    stream = io.BytesIO()
    np.lib.format.write_array(stream, np.asanyarray(array), version)
    return stream.getvalue()


def by_hand(header, data):
    """As other programs write it, with no padding."""
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header) + 1) + header.encode() + b"\n" + data


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def png(pixels, colour=None, extra=b"", interlaced=False, size=None):
    height, width, channels = pixels.shape
    stored = pixels.astype(pixels.dtype.newbyteorder(">"))
    passes = [stored[y::dy, x::dx] for x, y, dx, dy in ADAM7] if interlaced else [stored]
    rows = b"".join(b"\0" + row.tobytes() for part in passes if part.size for row in part)
    header = struct.pack(">IIBBBBB", *(size or (width, height)), 8 * pixels.itemsize,
                         colour or PNG_COLOURS[channels], 0, 0, interlaced)
    return (PNG_SIGNATURE + chunk(b"IHDR", header) + extra + chunk(b"IDAT", zlib.compress(rows))
            + chunk(b"IEND", b""))


def pixels(channels, dtype="u1"):
    return np.random.default_rng(channels).integers(0, np.iinfo(dtype).max, (5, 7, channels), dtype, True)


class DataTest(KilnTest):
    def convert(self, element, source, target, status="ran", says=()):
        """Passes a file through a kernel that leaves it as it is."""
        self.write("keep.cl", KEEP)
        self.outcome(status, "run", "keep.cl", "-k", f"keep_{element}", "--repeat", 1, "--global", 1, "-a", f"x=@{source}",
                     "--save", f"x={target}", says=says)
        return self.folder / target

    def load(self, element, name, contents):
        self.write(name, contents)
        return np.load(self.convert(element, name, "loaded.npy"))

    def refuse(self, element, name, contents, says):
        self.write(name, contents)
        self.convert(element, name, "loaded.npy", "refused", [name, says])

    def assertSame(self, found, wanted):
        np.testing.assert_array_equal(found, wanted, strict=True)


class Npy(DataTest):
    def test_every_type_comes_back_exactly(self):
        for element, dtype in DTYPES.items():
            limits = np.finfo(dtype) if dtype[0] == "f" else np.iinfo(dtype)
            array = np.array([[limits.min, limits.max, 0], [1, 2, limits.max - 1]], dtype)
            with self.subTest(element):
                self.assertSame(self.load(element, "a.npy", npy(array)), array)

    def test_every_dtype_in_any_order_converts(self):
        for dtype in ["?", "i1", ">u2", ">i4", "<i8", ">u8", ">f2", ">f4", "<f8", "g", ">g"]:
            array = np.asfortranarray(np.arange(24).reshape(2, 3, 4).astype(dtype))
            with self.subTest(dtype):
                self.assertSame(self.load("int4", "a.NPY", npy(array)), array.astype("i4"))

    def test_later_versions(self):
        array = np.arange(3000.0).reshape(50, 60).T
        for version in [(2, 0), (3, 0)]:
            self.assertSame(self.load("float", "a.npy", npy(array, version)), array.astype("f4"))

    def test_other_writers_headers_read_as_in_numpy(self):
        for dtype in ["'>h'", "'uint16'", "u'=e'", '"?"', "'|b1'"]:
            contents = by_hand(f'{{"shape":(2L,),u"fortran_order":False,"descr":{dtype}}}', bytes([2, 0, 255, 3]))
            with self.subTest(dtype):
                self.assertSame(self.load("float", "a.npy", contents), np.load(io.BytesIO(contents)).astype("f4"))

    def test_long_integers_stay_exact(self):
        for dtype in ["u8", ">i8", "g"]:
            array = np.array([2**63 - 1, 2**53 + 1], "i8")
            self.assertSame(self.load("long", "a.npy", npy(array.astype(dtype))), array)

    def test_complex_numbers_are_pairs(self):
        array = np.array([[1 + 2j, 3 - 4j], [5j, 6]], ">c16", order="F")
        pairs = np.stack([array.real, array.imag], -1).astype("f4")
        self.assertSame(self.load("float2", "a.npy", npy(array)), pairs)
        self.assertSame(self.load("float", "a.npy", npy(array[0])), pairs[0].ravel())

    def test_shapes(self):
        for element, given, wanted in [("float", (), (1,)), ("float", (2, 3, 4), (6, 4)),
                                       ("float3", (5, 3), (5, 3)), ("float3", (6,), (2, 3)),
                                       ("float3", (2, 6), (2, 2, 3))]:
            array = np.arange(np.prod(wanted), dtype="f4")
            self.assertSame(self.load(element, "a.npy", npy(array.reshape(given))), array.reshape(wanted))

    def test_records_fill_structs(self):
        bodies = np.array([(1.5, 7), (2.5, 8)], [("mass", "f4"), ("id", "i4")])
        self.assertEqual(self.load("body", "a.npy", npy(bodies)).tobytes(), bodies.tobytes())
        self.refuse("body", "a.npy", npy(bodies.astype("f8,i4")), "no field “mass”")
        self.refuse("body", "a.npy", npy(bodies.astype(">f4,>i4")), "no field “mass”")
        self.refuse("float", "a.npy", npy(bodies), "holds records")

    def test_a_records_size_comes_from_its_dtype(self):
        odd = np.dtype([((">title", "|Odd"), "u1"), ("'∂]", [("pair", "i2", (1, 2))]), ("last", "S1")], align=True)
        bodies = np.frombuffer(bytes(range(16)), odd)
        self.assertEqual(self.load("body", "a.npy", npy(bodies, (3, 0)) + b"more").tobytes(), bytes(range(16)))
        self.refuse("body", "a.npy", npy(np.zeros(2, [("mass", "f8"), ("id", "i4"), ("name", "U1")]))[:-1], "31 of its 32 bytes")
        self.refuse("body", "a.npy", npy(np.zeros(2, "O,i4")), "Python objects")

    def test_refusals(self):
        for element, contents, says in [
            ("float", by_hand("{'descr':'<f4,<f4','fortran_order':False,'shape':()}", bytes(8)), "“<f4,<f4”"),
            ("float", npy([1.0]).replace(b"NUMPY\1\0", b"NUMPY\1\1"), "version 1.1"),
            ("uchar", npy([1, 256]), "index 1: 256 does not fit the type uchar"),
            ("ulong", npy([-1]), "-1 does not fit"),
            ("int", npy([0.5]), "0.5 does not fit"),
            ("int", npy([np.nan]), "nan does not fit"),
            ("float", npy([1e39]), "does not fit"),
            ("float", npy([1.0, 2.0])[:-1], "cut short: it has 15 of its 16 bytes"),
            ("float", npy([1.0])[:40], "cut short"),
            ("float", npy([1.0]).replace(b"shape", b"shope"), "damaged"),
            ("float", npy([None]), "Python objects"),
            ("float", npy(["word"]), "not a number"),
            ("float", npy([]), "empty"),
            ("float4", npy(np.zeros((4, 3))), "each float4 takes 4"),
            ("float", b"1,2,3\n4,5,6\n", "not a NumPy file"),
        ]:
            with self.subTest(says):
                self.refuse(element, "a.npy", contents, says)

    def test_a_file_is_a_reference(self):
        self.write("twice.cl", "kernel void twice(global float *x) { x[get_global_id(0)] *= 2; }")
        self.write("x.csv", "x\n1.5\n2\n")
        self.write("right.npy", npy([3, 4]))
        self.write("wrong.npy", npy([3, 5]))
        self.outcome("verified", "run", "twice.cl", "-a", "x=@x.csv", "--expect", "x=@right.npy")
        self.outcome("wrong", "run", "twice.cl", "-a", "x=@x.csv", "--expect", "x=@wrong.npy")


class Text(DataTest):
    def test_a_spreadsheet_file(self):
        text = "\ufeffReadings;;\r\n;;\r\na;b;\r\n1,5;-2;\r\n3;1.234,25;\r\n"
        self.assertSame(self.load("double", "a.csv", text.encode()), np.array([[1.5, -2], [3, 1234.25]]))

    def test_a_stray_word_is_placed(self):
        self.refuse("float", "a.txt", "1 2\n3 four\n", "line 2: “four” is not a number")

    def test_numpy_reads_what_kiln_writes_and_the_reverse(self):
        array = np.random.default_rng(1).normal(size=(4, 3))
        for name, delimiter in [("a.csv", ","), ("a.tsv", "\t"), ("a.txt", " ")]:
            np.savetxt(self.folder / name, array, delimiter=delimiter, header="x y z")
            self.assertSame(np.loadtxt(self.convert("double", name, name), delimiter=delimiter), array)


class Png(DataTest):
    def test_channels_and_ranges(self):
        for channels, element in enumerate(["uchar", "uchar2", "uchar3", "uchar4"], 1):
            self.assertSame(self.load(element, "a.png", png(pixels(channels))), pixels(channels).squeeze())
        image = pixels(4)
        self.assertSame(self.load("int4", "a.png", png(image, interlaced=True)), image.astype("i4"))
        self.assertSame(self.load("float4", "a.png", png(image)), (image / 255).astype("f4"))

    def test_channels_are_added_and_dropped(self):
        grey = pixels(1)
        opaque = np.concatenate([grey, grey, grey, np.full_like(grey, 255)], -1)
        self.assertSame(self.load("uchar4", "a.png", png(grey)), opaque)
        self.assertSame(self.load("uchar", "a.png", png(opaque)), grey.squeeze())
        self.assertSame(self.load("uchar3", "a.png", png(pixels(4))), pixels(4)[..., :3])

    def test_a_palette_with_transparency(self):
        extra = chunk(b"PLTE", bytes([1, 2, 3, 4, 5, 6])) + chunk(b"tRNS", b"\x07")
        image = png(np.array([[[0], [1]]], "u1"), colour=3, extra=extra)
        self.assertEqual(self.load("uchar4", "a.png", image).tolist(), [[[1, 2, 3, 7], [4, 5, 6, 255]]])
        self.assertEqual(self.load("uchar3", "a.png", image).tolist(), [[[1, 2, 3], [4, 5, 6]]])

    def test_sixteen_bits(self):
        image = pixels(3, "u2")
        self.assertSame(self.load("ushort3", "a.png", png(image)), image)
        self.assertSame(self.load("double3", "a.png", png(image)), image / 65535)
        self.assertSame(self.load("uchar3", "a.png", png(image)), np.rint(image / 257).astype("u1"))

    def test_a_round_trip_changes_nothing_whatever_the_gamma(self):
        for image in [pixels(4), pixels(4, "u2")]:
            self.write("a.png", png(image, extra=chunk(b"gAMA", struct.pack(">I", 100000))))
            written = self.convert("float4", "a.png", "b.png").read_bytes()
            self.assertEqual(written[:33], png(image)[:33])
            self.assertSame(self.load("ushort4", "b.png", written), image.astype("u2"))

    def test_writing_rounds_and_clamps(self):
        for element, given in [("float", [[-1, 0.5], [7, np.nan]]), ("int", [[-1, 128], [999, 0]])]:
            self.write("a.npy", npy(given))
            written = self.convert(element, "a.npy", "a.png").read_bytes()
            self.assertEqual(self.load("uchar", "a.png", written).tolist(), [[0, 128], [255, 0]])

    def test_an_image_argument(self):
        self.write("invert.cl", """
            kernel void invert(read_only image2d_t in, write_only image2d_t out) {
                int2 at = (int2)(get_global_id(0), get_global_id(1));
                write_imagef(out, at, 1.0f - read_imagef(in, at));
            }""")
        self.write("in.png", png(pixels(4)))
        self.outcome("ran", "run", "invert.cl", "-a", "in=@in.png", "--save", "out=out.png")
        self.assertSame(np.load(self.convert("uchar4", "out.png", "out.npy")), 255 - pixels(4))

    def test_refusals(self):
        whole = png(pixels(1))
        for element, contents, says in [
            ("uchar", whole[:-20], "cut short"),
            ("uchar", whole[:-16] + b"1234" + whole[-12:], "CRC"),
            ("uchar", b"GIF89a and so on", "not a PNG"),
            ("uchar", png(pixels(1), size=(40000, 1)), "the limit is 32,768"),
            ("double4", png(pixels(4), size=(32768, 32768)), "cut short"),
            ("char", whole, "does not fit the type char"),
            ("float8", whole, "1 to 4 components"),
        ]:
            with self.subTest(says):
                self.refuse(element, "a.png", contents, says)

    def test_one_dimension_is_one_row(self):
        self.write("a.npy", npy([1, 2, 3]))
        self.assertEqual(self.convert("uchar", "a.npy", "a.png").read_bytes()[:33], png(np.zeros((1, 3, 1), "u1"))[:33])
        self.write("a.npy", npy(np.zeros(40000)))
        self.assertFalse(self.convert("uchar", "a.npy", "b.png", "refused", "give it a count of W,H").exists())


class Raw(DataTest):
    def test_three_components_are_padded_as_on_the_device(self):
        padded = np.array([[1, 2, 3, 0], [4, 5, 6, 0]], "f4")
        self.assertSame(self.load("float3", "a.bin", padded.tobytes()), padded[:, :3])
        self.assertEqual(self.convert("float3", "a.bin", "b.bin").read_bytes(), padded.tobytes())

    def test_other_programs_formats_are_not_taken_for_bytes(self):
        self.refuse("uchar", "photo.JPG", b"\xff\xd8\xff\xe0", "keeps no arrays in .jpg files")
        self.write("a.bin", bytes(4))
        self.assertFalse(self.convert("uchar", "a.bin", "a.xlsx", "refused", ".bin for raw bytes").exists())
        self.assertIn("kernel void", self.convert("uchar", "a.bin", "keep.cl", "refused").read_text())


if __name__ == "__main__":
    main()
