#include "workbench/layer/layer.h"

#include "base/bounds.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>

#define CODE(name, ...) OWN(name)
#define MAKES(type, name, ...) OWN(name)

static const struct {
    const char *name;
    size_t offset;
} calls[] = {
#define OWN(name) {#name, offsetof(cl_icd_dispatch, name)},
#include "workbench/layer/calls.def"
#undef OWN
};

static const cl_icd_dispatch own = {
#define OWN(name) .name = (name),
#include "workbench/layer/calls.def"
#undef OWN
};

static cl_icd_dispatch exported; /* by the loader */
static cl_icd_dispatch offered;  /* to it */
static const cl_icd_dispatch *_Atomic next;

static void **entry(const cl_icd_dispatch *table, size_t call)
{
    return (void **)((char *)table + calls[call].offset);
}

void *kiln_layer_function(const char *name)
{
    for (size_t i = 0; i < KILN_LENGTH(calls); i++)
        if (strcmp(calls[i].name, name) == 0)
            return *entry(&own, i);
    return NULL;
}

/* Python's packages bring loaders of their own, with names like libOpenCL-3f2a.so.1. */
static int find_loader(struct dl_phdr_info *library, size_t size, void *path)
{
    (void)size;
    const bool is_loader = strstr(library->dlpi_name, "/libOpenCL") != NULL;
    if (is_loader)
        *(const char **)path = library->dlpi_name;
    return is_loader;
}

static void find_exported(void)
{
    const char *path = "libOpenCL.so.1";
    dl_iterate_phdr(find_loader, &path);
    void *loader = kiln_real_symbol(RTLD_NEXT, calls[0].name) ? RTLD_NEXT : dlopen(path, RTLD_LAZY);
    for (size_t i = 0; loader && i < KILN_LENGTH(calls); i++)
        *entry(&exported, i) = kiln_real_symbol(loader, calls[i].name);
    atomic_compare_exchange_strong(&next, &(const cl_icd_dispatch *){NULL}, &exported);
}

/* A loader that honours layers starts this one in the first call. Later calls then go round the
 * loader, so that none is seen twice. */
const cl_icd_dispatch *kiln_next(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!next)
        pthread_once(&once, find_exported);
    return next;
}

cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void *param_value,
                      size_t *param_value_size_ret)
{
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (param_name != CL_LAYER_API_VERSION || (param_value && param_value_size < sizeof version))
        return CL_INVALID_VALUE;
    if (param_value)
        memcpy(param_value, &version, sizeof version);
    if (param_value_size_ret)
        *param_value_size_ret = sizeof version;
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                   cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret)
{
    const cl_uint count = sizeof offered / sizeof(void *);
    if (num_entries < count)
        return CL_INVALID_VALUE;
    offered = *target_dispatch;
    for (size_t i = 0; i < KILN_LENGTH(calls); i++)
        *entry(&offered, i) = *entry(&own, i);
    next = target_dispatch;
    *layer_dispatch_ret = &offered;
    *num_entries_ret = count;
    return CL_SUCCESS;
}
