"""The peer of `kiln run vadd -n 1M --repeat 1`: fill, run, time and verify with PyOpenCL."""

import numpy as np
import pyopencl as cl

context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
queue = cl.CommandQueue(context, properties=cl.command_queue_properties.PROFILING_ENABLE)
program = cl.Program(context, """
    kernel void vadd(global const float *a, global const float *b, global float *c)
    { size_t i = get_global_id(0); c[i] = a[i] + b[i]; }""").build()

a, b = np.random.default_rng(1).random((2, 1_000_000), dtype=np.float32)
c = np.empty_like(a)
inputs = [cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=array) for array in (a, b)]
output = cl.Buffer(context, cl.mem_flags.WRITE_ONLY, c.nbytes)
event = program.vadd(queue, a.shape, None, *inputs, output)
cl.enqueue_copy(queue, c, output)
assert np.array_equal(c, a + b)
print(event.profile.end - event.profile.start, "ns")
