/* An OpenCL driver with one device and one fault, which its file's name chooses, so that several
 * copies can fail in different ways at once: crash-listing.so, hang-building.so, and so on. Each
 * process that loads it adds a line to the file that MOCK_DRIVER_LOG names. */
/* NOLINTBEGIN(misc-unused-parameters): OpenCL fixes the signatures. */
#define CL_TARGET_OPENCL_VERSION 120
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include <CL/cl_icd.h>

#include <dlfcn.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const cl_icd_dispatch dispatch;

/* The loader asks only that an object start with this, so one serves as all of them. */
static const cl_icd_dispatch *object = &dispatch;

static bool is_named(const char *fault, const char *moment)
{
    Dl_info library;
    char name[64];
    (void)snprintf(name, sizeof name, "/%s-%s.so", fault, moment);
    return dladdr(&dispatch, &library) && strstr(library.dli_fname, name);
}

static void misbehave(const char *moment)
{
    if (is_named("crash", moment)) {
        (void)signal(SIGSEGV, SIG_DFL); /* past any handler of a sanitizer or of another driver */
        (void)raise(SIGSEGV);
    }
    if (is_named("abort", moment)) {
        (void)fputs("mock: giving up\n", stderr);
        abort();
    }
    if (is_named("exit", moment))
        _exit(0);
    while (is_named("hang", moment))
        pause();
}

__attribute__((constructor)) static void on_load(void)
{
    const char *path = getenv("MOCK_DRIVER_LOG");
    FILE *log = path ? fopen(path, "a") : NULL;
    if (log) {
        (void)fputs("loaded\n", log);
        (void)fclose(log);
    }
    misbehave("loading");
}

static cl_int give(const void *answer, size_t size, size_t room, void *value, size_t *size_out)
{
    if (value && room < size)
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, answer, size);
    if (size_out)
        *size_out = size;
    return CL_SUCCESS;
}

static cl_device_type device_type(void)
{
    return is_named("amd", "gpu") ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_ACCELERATOR;
}

static cl_int get_platforms(cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
    if (is_named("no", "platform"))
        return CL_PLATFORM_NOT_FOUND_KHR;
    if (room > 0)
        platforms[0] = (cl_platform_id)&object;
    if (count)
        *count = 1;
    return CL_SUCCESS;
}

static cl_int get_platform_info(cl_platform_id platform, cl_platform_info what, size_t room,
                                void *value, size_t *size)
{
    const char *text = what == CL_PLATFORM_EXTENSIONS ? "cl_khr_icd" : "Mock";
    return give(text, strlen(text) + 1, room, value, size);
}

static cl_int get_devices(cl_platform_id platform, cl_device_type type, cl_uint room,
                          cl_device_id *devices, cl_uint *count)
{
    misbehave("listing");
    const bool has_pocl = dlopen("libpocl.so.2", RTLD_LAZY | RTLD_NOLOAD) != NULL;
    if (has_pocl)
        misbehave("beside-pocl");
    if (is_named("no", "device") || (has_pocl && is_named("hide", "beside-pocl")) ||
        !(type & device_type()))
        return CL_DEVICE_NOT_FOUND;
    if (room > 0)
        devices[0] = (cl_device_id)&object;
    if (count)
        *count = 1;
    return CL_SUCCESS;
}

static cl_int get_device_info(cl_device_id device, cl_device_info what, size_t room, void *value,
                              size_t *size)
{
    static const char name[] = "Mock device";
    static const char vendor[] = "Advanced Micro Devices, Inc.";
    const cl_device_type type = device_type();
    const void *const platform = &object;
    switch (what) {
    case CL_DEVICE_NAME: return give(name, sizeof name, room, value, size);
    case CL_DEVICE_VENDOR: return give(vendor, sizeof vendor, room, value, size);
    case CL_DEVICE_TYPE: return give(&type, sizeof type, room, value, size);
    case CL_DEVICE_PLATFORM: return give(&platform, sizeof platform, room, value, size);
    default: return CL_INVALID_VALUE;
    }
}

static void *create(cl_int *error)
{
    if (error)
        *error = CL_SUCCESS;
    return &object;
}

static cl_context create_context(const cl_context_properties *properties, cl_uint count,
                                 const cl_device_id *devices,
                                 void (*notify)(const char *, const void *, size_t, void *),
                                 void *user_data, cl_int *error)
{
    return create(error);
}

static cl_command_queue create_queue(cl_context context, cl_device_id device,
                                     cl_command_queue_properties properties, cl_int *error)
{
    return create(error);
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                            cl_int *error)
{
    if (error)
        *error = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return NULL;
}

static cl_program create_program(cl_context context, cl_uint count, const char **texts,
                                 const size_t *lengths, cl_int *error)
{
    return create(error);
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *devices,
                            const char *options, void (*notify)(cl_program, void *),
                            void *user_data)
{
    misbehave("building");
    return is_named("reject", "building") ? CL_BUILD_PROGRAM_FAILURE : CL_COMPILER_NOT_AVAILABLE;
}

static cl_int get_build_log(cl_program program, cl_device_id device, cl_program_build_info what,
                            size_t room, void *value, size_t *size)
{
    return give("", 1, room, value, size);
}

static cl_int release_program(cl_program program)
{
    return CL_SUCCESS;
}

static const cl_icd_dispatch dispatch = {
    .clGetPlatformInfo = get_platform_info,
    .clGetDeviceIDs = get_devices,
    .clGetDeviceInfo = get_device_info,
    .clCreateContext = create_context,
    .clCreateCommandQueue = create_queue,
    .clCreateBuffer = create_buffer,
    .clCreateProgramWithSource = create_program,
    .clBuildProgram = build_program,
    .clGetProgramBuildInfo = get_build_log,
    .clReleaseProgram = release_program,
};

void *clGetExtensionFunctionAddress(const char *name)
{
    if (strcmp(name, "clIcdGetPlatformIDsKHR") == 0)
        return __extension__(void *) get_platforms;
    if (strcmp(name, "clGetPlatformInfo") == 0)
        return __extension__(void *) get_platform_info;
    return NULL;
}
/* NOLINTEND(misc-unused-parameters) */
