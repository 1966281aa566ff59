/* What the small programs that are captured share. They call OpenCL as any application does. */
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

#include <stdbool.h>

enum {
    COUNT = 64,
    BYTES = COUNT * sizeof(float),
};

typedef struct {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
} host;

typedef struct {
    size_t size;
    const void *value;
} argument;

#define OF(value) ((argument){sizeof(value), &(value)})
#define ARGUMENTS(...)                                                                             \
    (const argument[])                                                                             \
    {                                                                                              \
        __VA_ARGS__,                                                                               \
        {                                                                                          \
            0, NULL                                                                                \
        }                                                                                          \
    }

/* A failure ends the program. */
void check(cl_int code);
host host_open(cl_command_queue_properties properties);
/* With NULL it is kernels.cl. */
cl_program host_source(const host *self, const char *text);
cl_program host_build(const host *self, const char *text, const char *options);
/* Floats that count up from `first`. */
cl_mem host_floats(const host *self, size_t count, float first, cl_mem_flags flags);
cl_kernel host_kernel(cl_program program, const char *name, const argument *arguments);
void host_launch(const host *self, cl_kernel kernel, size_t items);
/* Prints a hash of its bytes. */
void host_show(const host *self, cl_mem buffer);

/* memory.c */
void play_arguments(void);
void play_sharing(void);
void play_host_memory(void);
void play_images(void);
/* order.c */
void play_threads(void);
void play_events(void);
void play_overtaking(void);
void play_many(void);
void play_typical(void);
/* programs.c */
void play_linking(void);
void play_binaries(void);
void play_unsavable(void);
/* faults.c */
void play_varying(void);
void play_failing(void);
void play_cancelled(void);
void play_misleading(void);
void play_crash(void);
void play_endless(void);
void play_unportable(void);
