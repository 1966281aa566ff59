#include "workbench/peak/format.h"

#include "model/result.h"
#include "workbench/result/csv.h"
#include "workbench/result/format.h"
#include "workbench/result/json.h"

#include <math.h>

/* Two measurements of one speed differ by about this much. */
static const double within_noise = 1.05;

bool kiln_share_is_above_peak(const kiln_peak_share *share)
{
    return share->share > within_noise;
}

static const char *caveat(const kiln_peak_share *share)
{
    if (share->cached)
        return "The arrays fit in a cache, so the memory is not their limit. Use a larger size to "
               "test it.\n";
    if (kiln_share_is_above_peak(share))
        return "That is above the peak. The device was busy when it was measured, or the run's "
               "bytes or flops are overstated.\n";
    return "";
}

char *kiln_share_explain(const kiln_result *result)
{
    const kiln_peak_share *peak = &kiln_result_extras(result)->peak;
    if (!peak->bound)
        return NULL;
    GString *text = g_string_new(NULL);
    if (!isnan(result->gb_per_s))
        g_string_append_printf(text, "%s is %s of the memory's %s.\n",
                               kiln_format_bandwidth(result->gb_per_s).text,
                               kiln_format_percent(result->gb_per_s / peak->gb_per_s).text,
                               kiln_format_bandwidth(peak->gb_per_s).text);
    if (!isnan(result->gflop_per_s / peak->gflop_per_s))
        g_string_append_printf(text, "%s is %s of the arithmetic's %s.\n",
                               kiln_format_flops(result->gflop_per_s).text,
                               kiln_format_percent(result->gflop_per_s / peak->gflop_per_s).text,
                               kiln_format_flops(peak->gflop_per_s).text);
    return g_string_free(g_string_append(text, caveat(peak)), FALSE);
}

char *kiln_peak_headline(const kiln_peak *peak)
{
    return g_strdup_printf("%s · %s%s", kiln_format_bandwidth(peak->figures.gb_per_s).text,
                           kiln_format_flops(peak->figures.gflop_per_s).text,
                           peak->figures.host_clock ? " · by the host's clock" : "");
}

static void add_detail(GStrvBuilder *details, const char *label, const char *format, ...)
    KILN_PRINTF(3, 4);

static void add_detail(GStrvBuilder *details, const char *label, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *value = g_strdup_vprintf(format, args);
    va_end(args);
    g_strv_builder_add_many(details, label, value, NULL);
}

static void add_transfer(GStrvBuilder *details, const char *label, double ordinary, double pinned)
{
    add_detail(details, label, "%s; pinned, %s", kiln_format_bandwidth(ordinary).text,
               kiln_format_bandwidth(pinned).text);
}

static void add_moment(GStrvBuilder *details, const kiln_peak *peak)
{
    const char *moment = peak->measured_at;
    g_autoptr(GDateTime) universal = moment ? g_date_time_new_from_iso8601(moment, NULL) : NULL;
    g_autoptr(GDateTime) local = universal ? g_date_time_to_local(universal) : NULL;
    g_autofree char *text = local ? g_date_time_format(local, "%F %R") : NULL;
    add_detail(details, "Measured", "%s%s", text ? text : KILN_UNKNOWN_MARK,
               peak->figures.crowded ? ", while busy" : "");
}

GStrv kiln_peak_details(const kiln_peak *peak)
{
    const kiln_peak_figures *figures = &peak->figures;
    g_autoptr(GStrvBuilder) details = g_strv_builder_new();
    add_detail(details, "Bandwidth",
               "%s, the best of these three:", kiln_format_bandwidth(figures->gb_per_s).text);
    add_detail(details, "Read", "%s", kiln_format_bandwidth(figures->read_gb_per_s).text);
    add_detail(details, "Copy", "%s", kiln_format_bandwidth(figures->copy_gb_per_s).text);
    add_detail(details, "In place", "%s", kiln_format_bandwidth(figures->in_place_gb_per_s).text);
    add_detail(details, "Float", "%s", kiln_format_flops(figures->gflop_per_s).text);
    if (!isnan(figures->double_gflop_per_s))
        add_detail(details, "Double", "%s", kiln_format_flops(figures->double_gflop_per_s).text);
    add_transfer(details, "Upload", figures->upload_gb_per_s, figures->pinned_upload_gb_per_s);
    add_transfer(details, "Download", figures->download_gb_per_s,
                 figures->pinned_download_gb_per_s);
    add_detail(details, "Launch and wait", "%s; the kernel itself, %s",
               kiln_format_duration(figures->launch_ns).text,
               kiln_format_duration(figures->empty_kernel_ns).text);
    add_moment(details, peak);
    return g_strv_builder_end(details);
}

static void append_row(GString *csv, const kiln_peak *peak)
{
    const char *const texts[] = {kiln_status_name(peak->status), peak->device.id, peak->device.name,
                                 peak->device.driver, peak->measured_at};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        kiln_csv_append_text(csv, texts[i], ',');
    for (const kiln_field *field = kiln_peak_fields; field->name; field++)
        if (field->kind == KILN_FIELD_MEASURE)
            kiln_csv_append_number(csv, G_STRUCT_MEMBER(double, peak, (glong)field->offset), ',');
    kiln_csv_append_text(csv, peak->message, ',');
    g_string_append_c(csv, '\n');
}

char *kiln_peaks_to_csv(const GPtrArray *peaks)
{
    GString *csv = g_string_new("status,device_id,device,driver,measured_at");
    for (const kiln_field *field = kiln_peak_fields; field->name; field++)
        if (field->kind == KILN_FIELD_MEASURE)
            kiln_csv_append_text(csv, field->name, ',');
    g_string_append(csv, ",message\n");
    for (guint i = 0; i < peaks->len; i++)
        append_row(csv, peaks->pdata[i]);
    return g_string_free(csv, FALSE);
}

char *kiln_peaks_to_json(const GPtrArray *peaks)
{
    JsonArray *items = json_array_new();
    for (guint i = 0; i < peaks->len; i++)
        json_array_add_object_element(items,
                                      kiln_record_to_json(kiln_peak_fields, peaks->pdata[i]));
    return kiln_json_list_document("peaks", items);
}
