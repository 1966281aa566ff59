"""Kiln and its peers behind one interface. Each offers some of the samples, as methods that take
NumPy arrays and give a Job. A peer that is not installed raises OSError or ImportError."""
import collections
import ctypes
from ctypes import byref, c_bool, c_char_p, c_float, c_size_t, c_void_p

import numpy as np

# `launch` may only queue the work; `wait` ends it; `output` fetches the last array.
Job = collections.namedtuple("Job", "launch wait output")
ROW_MAJOR, PLAIN, TRANSPOSED = 101, 111, 112


def address(array):
    return c_void_p(array.ctypes.data)


class Kiln:
    name = "Kiln"

    def __init__(self, module):
        self.lib = lib = ctypes.CDLL(module)
        for name in ("kiln_context_open", "kiln_context_cl_queue", "kiln_buffer_new",
                     "kiln_buffer_cl_mem", "bench_routine"):
            getattr(lib, name).restype = c_void_p
        for name in ("kiln_buffer_read", "kiln_buffer_write", "kiln_context_finish",
                     "bench_device_is_gpu"):
            getattr(lib, name).restype = c_bool
        lib.bench_device_name.restype = c_char_p
        self.context = c_void_p(lib.kiln_context_open(None, None))
        assert self.context, "There is no OpenCL device."
        self.device = lib.bench_device_name(self.context).decode()
        self.on_gpu = lib.bench_device_is_gpu(self.context)
        self.owned = []

    def upload(self, array):
        size = c_size_t(array.nbytes)
        buffer = c_void_p(self.lib.kiln_buffer_new(self.context, size, None))
        assert buffer and self.lib.kiln_buffer_write(buffer, c_size_t(0), size, address(array), 0, None)
        self.owned.append((self.lib.kiln_buffer_free, buffer))
        return buffer

    def release(self):
        while self.owned:
            free, thing = self.owned.pop()
            free(thing)

    def wait(self):
        assert self.lib.kiln_context_finish(self.context, None, None)

    def job(self, launch, buffer, like):
        def output():
            array = np.empty_like(like)
            assert self.lib.kiln_buffer_read(buffer, c_size_t(0), c_size_t(array.nbytes), address(array), 0, None)
            return array
        return Job(launch, self.wait, output)

    def routine(self, sample, arrays, *settings):
        words = ("sample", sample, "size", str(len(arrays[0]))) + settings
        routine = c_void_p(self.lib.bench_routine(
            self.context, (c_char_p * (len(words) + 1))(*(word.encode() for word in words))))
        self.owned.append((self.lib.kiln_routine_free, routine))
        buffers = [self.upload(array) for array in arrays]
        table = (c_void_p * (len(buffers) + 1))(*buffers)
        return self.job(lambda: self.lib.bench_launch(routine, table), buffers[-1], arrays[-1])


class CLBlast:
    """On Kiln's own context and queue."""
    name = "CLBlast"

    def __init__(self, kiln):
        self.lib, self.kiln = ctypes.CDLL("libclblast.so.1"), kiln
        self.queue = c_void_p(kiln.lib.kiln_context_cl_queue(kiln.context))

    def call(self, name, arrays, arrange):
        buffers = [self.kiln.upload(array) for array in arrays]
        places = [(c_void_p(self.kiln.lib.kiln_buffer_cl_mem(b)), c_size_t(0)) for b in buffers]
        arguments = arrange(c_size_t(len(arrays[0])), c_size_t(1), *places)

        def launch():
            assert getattr(self.lib, name)(*arguments, byref(self.queue), None) == 0
        return self.kiln.job(launch, buffers[-1], arrays[-1])

    def saxpy(self, *arrays):
        return self.call("CLBlastSaxpy", arrays, lambda n, one, x, y: (n, c_float(2.5), *x, one, *y, one))

    def sum(self, *arrays):
        return self.call("CLBlastSsum", arrays, lambda n, one, x, total: (n, *total, *x, one))

    def dot(self, *arrays):
        return self.call("CLBlastSdot", arrays, lambda n, one, x, y, total: (n, *total, *x, one, *y, one))

    def transpose(self, *arrays):
        return self.call("CLBlastSomatcopy", arrays,
                         lambda n, _, a, b: (ROW_MAJOR, TRANSPOSED, n, n, c_float(1), *a, n, *b, n))

    def matmul(self, *arrays):
        return self.call("CLBlastSgemm", arrays, lambda n, _, a, b, c: (
            ROW_MAJOR, PLAIN, PLAIN, n, n, n, c_float(1), *a, n, *b, n, c_float(0), *c, n))


def on_host(launch, output):
    return Job(launch, lambda: None, lambda: output)


class OpenBLAS:
    def __init__(self):
        self.lib = ctypes.CDLL("libopenblas.so.0")
        self.lib.openblas_get_corename.restype = c_char_p
        self.name = f"OpenBLAS ({self.lib.openblas_get_corename().decode()})"

    def matmul(self, a, b, c):
        n, c = len(a), c.copy()
        return on_host(lambda: self.lib.cblas_sgemm(ROW_MAJOR, PLAIN, PLAIN, n, n, n, c_float(1), address(a), n,
                                                    address(b), n, c_float(0), address(c), n), c)


class HostLoop:
    name = "host loop"

    def __init__(self, kiln):
        self.lib = kiln.lib

    def scan(self, x, y):
        y = y.copy()
        return on_host(lambda: self.lib.bench_scan_loop(address(x), address(y), c_size_t(len(x))), y)

    def histogram(self, data, bins):
        bins = bins.copy()
        return on_host(lambda: self.lib.bench_histogram_loop(address(data), address(bins), c_size_t(len(data))), bins)


class PyTorch:
    """Its matrix product is cuBLAS's, with TF32 off."""
    name = "PyTorch"

    def __init__(self):
        import torch
        if not torch.cuda.is_available():
            raise ImportError("PyTorch sees no GPU")
        torch.backends.cuda.matmul.allow_tf32 = False
        self.torch = torch

    def call(self, arrays, work):
        tensors = [self.torch.from_numpy(a.view(np.int32) if a.dtype == np.uint32 else a).cuda() for a in arrays]
        return Job(lambda: work(*tensors), self.torch.cuda.synchronize,
                   lambda: tensors[-1].cpu().numpy().view(arrays[-1].dtype))

    def sum(self, *arrays):
        return self.call(arrays, lambda x, total: self.torch.sum(x, 0, keepdim=True, out=total))

    def dot(self, *arrays):
        return self.call(arrays, lambda x, y, total: self.torch.dot(x, y, out=total[0]))

    def scan(self, *arrays):
        return self.call(arrays, lambda x, y: self.torch.cumsum(x, 0, dtype=x.dtype, out=y))

    def matmul(self, *arrays):
        return self.call(arrays, lambda a, b, c: self.torch.mm(a, b, out=c))
