#include "workbench/server/save.h"

#include "base/error.h"
#include "base/host.h"
#include "workbench/data/file.h"
#include "workbench/data/picture.h"

/* One element shows whether the format takes the array's type and its number of dimensions. */
static bool approve(const kiln_array *array, const char *path, kiln_error *error)
{
    void *element = kiln_pages_new(kiln_type_size(array->type), error);
    const kiln_data data = {element, array->type.components, MIN(array->columns, 1),
                            .pages = element};
    g_autoptr(GBytes) bytes =
        element ? kiln_data_file_encode(path, array->type, &data, error) : NULL;
    if (bytes && kiln_picture_check_size(path, array->type, array->count, array->columns, error))
        return true;
    kiln_error_blame(error, "save", array->name);
    return false;
}

bool kiln_saves_approve(const kiln_plan *plan, kiln_error *error)
{
    for (size_t i = 0; i < kiln_plan_all_arrays(plan); i++) {
        const char *path = kiln_plan_setting(plan, KILN_KEY_SAVE, plan->arrays[i].name);
        if (path && !approve(&plan->arrays[i], path, error))
            return false;
    }
    return true;
}

GBytes *kiln_save_encode(const kiln_live_run *run, const char *array, kiln_error *error)
{
    kiln_array_info info;
    if (!kiln_live_describe(run, array, &info, error))
        return NULL;
    const char *path = kiln_plan_setting(run->plan, KILN_KEY_SAVE, array);
    const size_t bytes = info.count * kiln_type_dense_size(info.type);
    void *values = kiln_pages_new(bytes, error);
    const kiln_image_form *image = &kiln_plan_array(run->plan, array)->image;
    const kiln_data data = {values, info.count * info.type.components, info.columns,
                            .pages = values, .rows = kiln_image_rows(image)};
    if (values && kiln_live_read(run, array, 0, bytes, values, error))
        return kiln_picture_encode(path ? path : "", image->pixel, info.type, data, error);
    kiln_pages_free(values);
    return NULL;
}
