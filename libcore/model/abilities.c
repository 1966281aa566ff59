#include "model/abilities.h"

#include "base/bounds.h"
#include "base/error.h"

#include <string.h>
#include <strings.h>

#define FEATURE_PREFIX "__opencl_c_"

/* They follow the devices in one block, so a copy of the list has them too. */
void kiln_device_list_attach(kiln_device_list *list, kiln_pool *pool,
                             const kiln_abilities *abilities)
{
    const size_t count = list->device_count;
    kiln_device *devices = kiln_pool_alloc(pool, count, sizeof *devices + sizeof *abilities);
    if (count == 0 || pool->exhausted) {
        list->device_count = 0;
        return;
    }
    list->devices = memcpy(devices, list->devices, count * sizeof *devices);
    memcpy(devices + count, abilities, count * sizeof *abilities);
}

const kiln_abilities *kiln_device_list_abilities(const kiln_device_list *list,
                                                 const kiln_device *device)
{
    return (const kiln_abilities *)(list->devices + list->device_count) + (device - list->devices);
}

static bool is_listed(const char *const *names, size_t count, const char *name, size_t length)
{
    for (size_t i = 0; i < count; i++)
        if (strlen(names[i]) == length && strncasecmp(names[i], name, length) == 0)
            return true;
    return false;
}

static bool has_one(const kiln_abilities *abilities, const char *name, size_t length)
{
    return is_listed(abilities->extensions, abilities->extension_count, name, length) ||
           is_listed(abilities->features, abilities->feature_count, name, length);
}

bool kiln_abilities_have(const kiln_abilities *abilities, const char *names)
{
    for (; *(names += strspn(names, " ")); names += strcspn(names, " "))
        if (has_one(abilities, names, strcspn(names, " ")))
            return true;
    return false;
}

bool kiln_abilities_have_language(const kiln_abilities *abilities, size_t version)
{
    for (size_t i = 0; i < abilities->language_count; i++)
        if (abilities->languages[i] == version)
            return true;
    return false;
}

static bool starts_with(const char *word, size_t length, const char *prefix)
{
    return length > strlen(prefix) && strncasecmp(word, prefix, strlen(prefix)) == 0;
}

/* The vendor's part tells cl_khr_fp16 from the host's cl_float and CL_VERSION_1_2. */
bool kiln_is_ability_name(const char *word, size_t length)
{
    static const char *const prefixes[] = {
        FEATURE_PREFIX, "cl_khr_", "cl_ext_",  "cl_intel_", "cl_amd_",  "cl_nv_",
        "cl_arm_",      "cl_img_", "cl_qcom_", "cl_apple_", "cl_pocl_", "cles_khr_",
    };
    for (size_t i = 0; i < KILN_LENGTH(prefixes); i++)
        if (starts_with(word, length, prefixes[i]))
            return true;
    return false;
}

/* A slip such as "fp16" would skip a test on every device, for ever. */
static bool check_spelling(const char *name, size_t length, kiln_error *error)
{
    const bool plausible = kiln_is_ability_name(name, length) ||
                           (starts_with(name, length, "cl_") && memchr(name + 3, '_', length - 3));
    return (plausible && kiln_name_length(name) == length && length <= KILN_MAX_NAME_LENGTH) ||
           kiln_refuse(error,
                       "“%s” does not name an extension such as cl_khr_fp16, or a feature such as "
                       "__opencl_c_fp64. “kiln devices” lists them.",
                       kiln_format_excerpt(name).text);
}

bool kiln_abilities_require(const kiln_abilities *abilities, const char *device_name,
                            const char *required, kiln_error *error)
{
    static const char gaps[] = ",; \t";
    kiln_pool pool = {0};
    const char *lacking = "";
    bool ok = true;
    for (const char *at = required; ok && at && *(at += strspn(at, gaps));
         at += strcspn(at, gaps)) {
        const char *name = kiln_pool_text(&pool, at, strcspn(at, gaps));
        if (!kiln_abilities_have(abilities, name) &&
            (ok = check_spelling(name, strlen(name), error)))
            lacking = kiln_pool_print(&pool, "%s%s%s", lacking, *lacking ? ", " : "", name);
    }
    if (ok && *lacking)
        ok = kiln_fail(error, KILN_UNSUPPORTED, "%s lacks %s, which the experiment requires.",
                       device_name, lacking);
    if (!ok)
        kiln_error_blame(error, "requires", NULL);
    kiln_pool_clear(&pool);
    return ok;
}

static const char *define_each(kiln_pool *pool, const char *macros, const char *const *names,
                               size_t count)
{
    for (size_t i = 0; i < count; i++)
        macros = kiln_pool_print(pool, "%s -D %s=1", macros, names[i]);
    return macros;
}

const char *kiln_abilities_macros(kiln_pool *pool, const kiln_abilities *abilities,
                                  const kiln_device *device, size_t language)
{
    kiln_pool scratch = {0};
    const char *macros = device->has_images ? " -D __IMAGE_SUPPORT__=1" : "";
    macros = define_each(&scratch, macros, abilities->extensions, abilities->extension_count);
    macros = define_each(&scratch, macros, abilities->features, abilities->feature_count);
    macros = kiln_pool_print(pool,
                             "%s -D __OPENCL_VERSION__=%zu -D __OPENCL_C_VERSION__=%zu"
                             " -D __ENDIAN_LITTLE__=1 -D CL_VERSION_1_0=100 -D CL_VERSION_1_1=110"
                             " -D CL_VERSION_1_2=120 -D CL_VERSION_2_0=200 -D CL_VERSION_3_0=300",
                             macros, kiln_version_read(device->version), language ? language : 120);
    kiln_pool_clear(&scratch);
    return macros;
}

size_t kiln_version_read(const char *text)
{
    text += strcspn(text, "0123456789");
    return *text && text[1] == '.' && kiln_is_digit(text[2])
               ? (size_t)(100 * (text[0] - '0') + 10 * (text[2] - '0'))
               : 0;
}
