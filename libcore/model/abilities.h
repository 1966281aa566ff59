/* What a device's compiler offers. It is kept apart from kiln_device, whose size is promised:
 * programs index arrays of it, and a result holds one. */
#pragma once

#include "base/pool.h"

#include <kiln/device.h>

/* Any of these means that a device has subgroups. */
#define KILN_SUBGROUPS "cl_khr_subgroups __opencl_c_subgroups cl_intel_subgroups"

typedef struct {
    const char *const *extensions;
    size_t extension_count;
    const char *const *features; /* by OpenCL C 3.0's names, also on an older device */
    size_t feature_count;
    const size_t *subgroup_sizes; /* none without subgroups, or when the driver does not say */
    size_t subgroup_size_count;
    const size_t *languages; /* versions of OpenCL C, such as 120 */
    size_t language_count;
    bool has_halves;
} kiln_abilities;

/* Gives a list its abilities, one for each device. It moves the devices, within `pool`. */
void kiln_device_list_attach(kiln_device_list *list, kiln_pool *pool,
                             const kiln_abilities *abilities);
/* For a list that was given them. */
const kiln_abilities *kiln_device_list_abilities(const kiln_device_list *list,
                                                 const kiln_device *device);

/* Whether it has any of these extensions and features, which have spaces between them. */
bool kiln_abilities_have(const kiln_abilities *abilities, const char *names);
bool kiln_abilities_have_language(const kiln_abilities *abilities, size_t version);

/* Fails as KILN_UNSUPPORTED unless the device has all of the "requires" setting, which may be
 * NULL. */
bool kiln_abilities_require(const kiln_abilities *abilities, const char *device_name,
                            const char *required, kiln_error *error);

/* Whether a word of `length` bytes is spelt as an extension or a feature is. */
bool kiln_is_ability_name(const char *word, size_t length);

/* The macros that the device's compiler is sure to define, in the form of a source's options. */
const char *kiln_abilities_macros(kiln_pool *pool, const kiln_abilities *abilities,
                                  const kiln_device *device, size_t language);

/* 120 for "OpenCL C 1.2 PoCL" or "CL1.2"; 0 for a text with no version. */
size_t kiln_version_read(const char *text);
