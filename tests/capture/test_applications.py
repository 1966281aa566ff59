"""Real programs, from Debian's packages, run unchanged under kiln capture, and their launches replay."""

import sys

from capturing import CaptureTest
from harness import ROOT, blocks, main

FILTERS = "unsharp_opencl,avgblur_opencl=3,sobel_opencl,erosion_opencl,transpose_opencl"
OPENCV = """
    import hashlib, cv2, numpy
    picture = cv2.UMat(numpy.random.default_rng(1).integers(0, 256, (120, 160, 3), numpy.uint8))
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    real = cv2.multiply(grey, grey, dtype=cv2.CV_32F)
    for made in [cv2.GaussianBlur(grey, (7, 7), 2), cv2.resize(picture, (100, 70)), cv2.threshold(real, 99, 0, cv2.THRESH_TOZERO)[1],
                 cv2.transpose(real), cv2.medianBlur(grey, 3), cv2.sqrt(real), cv2.add(grey, grey), cv2.equalizeHist(grey),
                 cv2.flip(cv2.UMat(grey, (10, 50), (16, 80)), 1)]:
        print(hashlib.md5(made.get()).hexdigest())
"""
PYOPENCL = """
    import numpy, pyopencl, pyopencl.array, pyopencl.clmath, pyopencl.clrandom
    queue = pyopencl.CommandQueue(pyopencl.create_some_context(interactive=False))
    x = pyopencl.clrandom.PhiloxGenerator(queue.context, seed=1).uniform(queue, 5000, numpy.float32)
    z = x.astype(numpy.complex64) * (1 + 2j)
    print(pyopencl.array.sum(pyopencl.clmath.sin(2 * x[100:] + x[:-100])).get(), z.get()[7])
"""


class Applications(CaptureTest):
    def test_ffmpeg_as_in_the_manual(self):
        self.output("ffmpeg", "-f", "lavfi", "-i", "testsrc2=s=320x240:d=0.2", "in.y4m")
        capture, replay = blocks("docs/capture.md", "sh")[0].replace("\\\n", "").splitlines()
        self.capture(*capture.split()[3:])
        self.outcome("verified", *replay.split()[1:-2])

    def test_ffmpeg(self):
        kernels = self.capture_unchanged(
            *"ffmpeg -v error -init_hw_device opencl=o:0.0 -filter_hw_device o -f lavfi -i testsrc2=s=320x240:d=0.2 -vf".split(),
            f"format=yuv420p,hwupload,{FILTERS},hwdownload,format=yuv420p", "-f", "md5", "-")
        self.assertEqual({name: each["launches"] for name, each in kernels.items()},
                         dict.fromkeys("unsharp_local avgblur_horiz avgblur_vert sobel_global erosion_global transpose".split(), 15))
        self.replay_all(kernels)

    def capture_with_a_warm_cache(self, script, least, **env):
        """The plain run before the capture fills the cache."""
        cache = self.folder / "cache"
        command = [sys.executable, self.write("script.py", script)]
        env |= {"XDG_CACHE_HOME": str(cache), "OPENCV_OPENCL_CACHE_DIR": str(cache / "opencv")}
        (cache / "opencv").mkdir(parents=True)
        self.output(*command, env=env)
        cached = {path: path.read_bytes() for path in cache.rglob("*") if path.is_file() and path.name in ["binary"] or path.suffix == ".bin"}
        self.assertTrue(cached)
        kernels = self.capture_unchanged(*command, env=env)
        self.assertEqual({path: path.read_bytes() for path in cached}, cached)
        self.assertGreaterEqual(len(kernels), least)
        self.replay_all(kernels)

    def test_opencv(self):
        self.capture_with_a_warm_cache(OPENCV, 9, OPENCV_OPENCL_DEVICE=":CPU:")

    def test_pyopencl(self):
        self.capture_with_a_warm_cache(PYOPENCL, 5)

    def test_clblast(self):
        self.output("cc", "-I", ROOT, ROOT / "tests/capture/blas.c", "-lclblast", "-lOpenCL", "-o", "blas")
        kernels = self.capture_unchanged("./blas")
        self.assertGreaterEqual(len(kernels), 4)
        self.replay_all(kernels)


main()
