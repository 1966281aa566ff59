#include "workbench/result/runs.h"

#include "workbench/result/format.h"

#include <math.h>

const char *kiln_column_title(kiln_column column)
{
    static const char *const titles[KILN_COLUMN_COUNT] = {
        "Name",   "Variant", "Device",   "Size", "Status",  "Build",
        "Upload", "Kernel",  "Download", "GB/s", "vs host",
    };
    return titles[column];
}

bool kiln_column_is_numeric(kiln_column column)
{
    return column == KILN_COLUMN_SIZE || column >= KILN_COLUMN_BUILD;
}

double kiln_column_number(kiln_column column, const kiln_result *result)
{
    switch (column) {
    case KILN_COLUMN_SIZE: return result->n ? (double)result->n : NAN;
    case KILN_COLUMN_BUILD: return result->time_ns.build;
    case KILN_COLUMN_UPLOAD: return result->time_ns.upload;
    case KILN_COLUMN_KERNEL_TIME:
        return kiln_status_is_success(result->status) ? result->time_ns.kernel : NAN;
    case KILN_COLUMN_DOWNLOAD: return result->time_ns.download;
    case KILN_COLUMN_BANDWIDTH: return result->gb_per_s;
    case KILN_COLUMN_SPEEDUP: return result->speedup;
    default: return NAN;
    }
}

bool kiln_result_is_timed(const kiln_result *result)
{
    return kiln_status_is_success(result->status) && !isnan(result->time_ns.kernel);
}

bool kiln_result_maps_in_place(const kiln_result *result)
{
    return result->device.type == KILN_DEVICE_CPU && g_strcmp0(result->transfer, "map") == 0;
}

double kiln_result_launches_ns(const kiln_result *result)
{
    return result->launches > 1 ? result->time_ns.total : result->time_ns.kernel;
}

double kiln_round_trip_ns(const kiln_result *result)
{
    const kiln_times *times = &result->time_ns;
    return fmax(times->upload, 0) + kiln_result_launches_ns(result) + fmax(times->download, 0);
}

double kiln_result_host_ns(const kiln_result *result)
{
    return result->time_ns.host * (double)MAX(result->launches, 1);
}

static kiln_label text_or_mark(const char *text)
{
    return kiln_format_excerpt(text && *text ? text : KILN_UNKNOWN_MARK);
}

kiln_label kiln_column_text(kiln_column column, const kiln_result *result)
{
    const double number = kiln_column_number(column, result);
    kiln_label label = text_or_mark(NULL);
    switch (column) {
    case KILN_COLUMN_KERNEL: return text_or_mark(result->kernel);
    case KILN_COLUMN_VARIANT: return text_or_mark(result->variant);
    case KILN_COLUMN_DEVICE:
        return result->device.id ? kiln_device_short_name(&result->device) : label;
    case KILN_COLUMN_SIZE: return result->n ? kiln_format_count(result->n) : label;
    case KILN_COLUMN_STATUS: return text_or_mark(kiln_status_title(result->status));
    case KILN_COLUMN_BANDWIDTH: return kiln_format_figure(number);
    case KILN_COLUMN_SPEEDUP:
        if (!isnan(number))
            kiln_print(label.text, sizeof label.text, "%s×", kiln_format_figure(number).text);
        return label;
    default: return kiln_format_duration(number);
    }
}
