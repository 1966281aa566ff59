#include "workbench/server/save.h"

#include "base/error.h"
#include "base/host.h"
#include "execute/fill.h"
#include "workbench/data/file.h"
#include "workbench/data/picture.h"
#include "workbench/digest/pixels.h"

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

static bool read_values(const kiln_live_run *run, const kiln_array_file *wanted, size_t bytes,
                        void *values, kiln_error *error)
{
    if (!wanted->before_run)
        return kiln_live_read(run, wanted->array, 0, bytes, values, error);
    const kiln_finding *finding = kiln_live_find(run, wanted->array, error);
    return kiln_array_is_poisoned(finding->array)
               ? kiln_refuse(error, "%s held nothing before the run.", wanted->array)
               : kiln_fill_values(finding->stored, 0, kiln_finding_components(finding), values,
                                  error);
}

static GBytes *encode(const kiln_live_run *run, const kiln_array_file *wanted, kiln_error *error)
{
    kiln_array_info info;
    if (!kiln_live_describe(run, wanted->array, &info, error))
        return NULL;
    const size_t bytes = info.count * kiln_type_dense_size(info.type);
    void *values = kiln_pages_new(bytes, error);
    const kiln_image_form *image = &kiln_plan_array(run->plan, wanted->array)->image;
    const kiln_data data = {values, info.count * info.type.components, info.columns,
                            .pages = values, .rows = kiln_image_rows(image)};
    if (values && read_values(run, wanted, bytes, values, error))
        return kiln_picture_encode(wanted->path, image->pixel, info.type, data, error);
    kiln_pages_free(values);
    return NULL;
}

GBytes *kiln_save_answer(const kiln_live_run *run, kiln_array_file wanted, GString *legend,
                         kiln_error *error)
{
    return wanted.is_picture ? kiln_pixels_encode(run, &wanted, legend, error)
                             : encode(run, &wanted, error);
}
