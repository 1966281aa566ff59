#include "device/ability_queries.h"

#include "base/bounds.h"
#include "device/cl.h"

#include <string.h>

/* Of OpenCL 3.0 and of vendors, which the headers hide from a program for 1.2. */
enum {
    ALL_LANGUAGES = 0x1066,
    FEATURES = 0x106F,
    NVIDIA_WARP_SIZE = 0x4003,
    AMD_WAVEFRONT_WIDTH = 0x4043,
    INTEL_SUBGROUP_SIZES = 0x4108,
};

typedef struct {
    cl_uint version; /* 10 bits of major, 10 of minor, 12 of patch */
    char name[64];
} name_and_version;

typedef struct {
    kiln_pool *pool;
    cl_device_id handle;
    kiln_abilities found;
} query;

/* The answer's items, with a zeroed one after them. None when the driver will not say. */
static const void *ask(const query *self, cl_device_info what, size_t item_size, size_t *count)
{
    size_t size = 0;
    if (clGetDeviceInfo(self->handle, what, 0, NULL, &size) != CL_SUCCESS || size > KILN_MIB)
        size = 0;
    void *items = kiln_pool_alloc(self->pool, size / item_size + 1, item_size);
    const bool answered =
        items && size && clGetDeviceInfo(self->handle, what, size, items, NULL) == CL_SUCCESS;
    *count = answered ? size / item_size : 0;
    return items;
}

static const char *ask_text(const query *self, cl_device_info what)
{
    size_t length = 0;
    const char *text = ask(self, what, 1, &length);
    return length ? text : "";
}

static void add_words(query *self, const char *text, const char *const **names, size_t *count)
{
    for (; *(text = kiln_skip_spaces(text)); text += strcspn(text, " ")) {
        const char *name = kiln_pool_text(self->pool, text, strcspn(text, " "));
        if (!kiln_abilities_have(&self->found, name))
            *names = kiln_pool_append(self->pool, *names, count, &name, sizeof name);
    }
}

static void add_features(query *self, const char *text)
{
    add_words(self, text, &self->found.features, &self->found.feature_count);
}

static void add_language(query *self, size_t version)
{
    KILN_APPEND(self->pool, self->found.languages, self->found.language_count, version);
}

static void find_languages(query *self)
{
    static const size_t older[] = {100, 110, 120, 200};
    size_t count = 0;
    const name_and_version *listed = ask(self, ALL_LANGUAGES, sizeof *listed, &count);
    for (size_t i = 0; i < count; i++)
        add_language(self,
                     100 * (listed[i].version >> 22) + 10 * (listed[i].version >> 12 & 0x3FF));
    const size_t newest = kiln_version_read(ask_text(self, CL_DEVICE_OPENCL_C_VERSION));
    for (size_t i = 0; count == 0 && i < KILN_LENGTH(older) && older[i] <= newest; i++)
        add_language(self, older[i]);
}

/* A device before OpenCL 3.0 lists none, and has those that its version and its extensions imply.
 */
static void find_features(query *self, const kiln_device *device)
{
    const kiln_abilities *found = &self->found;
    size_t count = 0;
    const name_and_version *listed = ask(self, FEATURES, sizeof *listed, &count);
    for (size_t i = 0; i < count; i++)
        add_features(self, kiln_pool_print(self->pool, "%.64s", listed[i].name));
    add_features(self, device->has_doubles ? "__opencl_c_fp64" : "");
    add_features(self, device->has_images ? "__opencl_c_images" : "");
    if (kiln_abilities_have(found, "cl_khr_3d_image_writes"))
        add_features(self, "__opencl_c_3d_image_writes");
    if (kiln_abilities_have(found, "cl_khr_subgroups"))
        add_features(self, "__opencl_c_subgroups");
    if (strcmp(ask_text(self, CL_DEVICE_PROFILE), "FULL_PROFILE") == 0)
        add_features(self, "__opencl_c_int64");
    if (count == 0 && kiln_abilities_have_language(found, 200))
        add_features(self, "__opencl_c_atomic_order_acq_rel __opencl_c_atomic_order_seq_cst "
                           "__opencl_c_atomic_scope_device __opencl_c_device_enqueue "
                           "__opencl_c_generic_address_space __opencl_c_pipes "
                           "__opencl_c_program_scope_global_variables __opencl_c_read_write_images "
                           "__opencl_c_work_group_collective_functions");
}

static void add_subgroup_size(query *self, const char *extension, cl_device_info what)
{
    size_t count = 0;
    const cl_uint *width = kiln_abilities_have(&self->found, extension)
                               ? ask(self, what, sizeof *width, &count)
                               : NULL;
    const size_t size = count ? *width : 0;
    if (size)
        KILN_APPEND(self->pool, self->found.subgroup_sizes, self->found.subgroup_size_count, size);
}

/* OpenCL itself gives the size only for a built kernel. */
static void find_subgroup_sizes(query *self)
{
    kiln_abilities *found = &self->found;
    if (!kiln_abilities_have(found, KILN_SUBGROUPS))
        return;
    if (kiln_abilities_have(found, "cl_intel_required_subgroup_size")) {
        found->subgroup_sizes =
            ask(self, INTEL_SUBGROUP_SIZES, sizeof(size_t), &found->subgroup_size_count);
        if (found->subgroup_size_count > 0 && found->subgroup_sizes[0] == 0) { /* as in PoCL 7 */
            found->subgroup_sizes++;
            found->subgroup_size_count--;
        }
        return;
    }
    add_subgroup_size(self, "cl_nv_device_attribute_query", NVIDIA_WARP_SIZE);
    add_subgroup_size(self, "cl_amd_device_attribute_query", AMD_WAVEFRONT_WIDTH);
}

kiln_abilities kiln_abilities_query(kiln_pool *pool, cl_device_id handle, const kiln_device *device)
{
    query self = {pool, handle, {0}};
    add_words(&self, ask_text(&self, CL_DEVICE_EXTENSIONS), &self.found.extensions,
              &self.found.extension_count);
    self.found.has_halves = kiln_abilities_have(&self.found, "cl_khr_fp16");
    find_languages(&self);
    find_features(&self, device);
    find_subgroup_sizes(&self);
    return self.found;
}
