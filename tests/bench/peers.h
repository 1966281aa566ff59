/* What peers.py calls, besides the library itself. Lists end with NULL; a failure exits. */
#pragma once

#include <kiln/kiln.h>

kiln_routine *bench_routine(kiln_context *context, const char *const *settings);
void bench_launch(kiln_routine *routine, kiln_buffer *const *buffers);
const char *bench_device_name(const kiln_context *context);
bool bench_device_is_gpu(const kiln_context *context);

void bench_scan_loop(const uint32_t *x, uint32_t *y, size_t n);
void bench_histogram_loop(const uint8_t *data, uint32_t *bins, size_t n);
