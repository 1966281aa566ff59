#include "workbench/faults/wording.h"

#include "base/error.h"
#include "base/size.h"

/* "3" in 1-D and "(3,1)" in 2-D: Oclgrind always gives three. */
static kiln_label who(const kiln_scene *self, const kiln_fault_site *site)
{
    size_t dimensions = 1;
    for (size_t i = 0; i < self->plan->step_count; i++)
        dimensions = MAX(dimensions, self->plan->steps[i].dimensions);
    size_t length = 0;
    for (size_t d = 0; d < dimensions && site->who[length]; d++)
        length += (d > 0) + strcspn(site->who + length + (d > 0), ",");
    kiln_label label;
    kiln_print(label.text, sizeof label.text, dimensions > 1 ? "(%.*s)" : "%.*s", (int)length,
               site->who);
    return label;
}

static const char *verb(const kiln_fault_site *site)
{
    return kiln_fault_site_touch(site) == KILN_TOUCH_READ ? "reads" : "writes";
}

static void describe_bad_access(const kiln_scene *self, const kiln_fault *fault, GString *text)
{
    g_autofree char *target = kiln_scene_target(self, fault);
    const kiln_array *array = kiln_scene_array(self, fault);
    g_string_append_printf(text, "Out of bounds: work-item %s %s %s",
                           who(self, &fault->sites[0]).text,
                           fault->kind == KILN_FAULT_BAD_WRITE ? "writes" : "reads", target);
    if (array && array->count_guessed && fault->offset >= 0)
        g_string_append_printf(text, ", past the guessed count of %s and its slack.", array->name);
    else if (array)
        g_string_append_printf(text, ", and valid indices run from 0 to %zu.", array->count - 1);
    else
        g_string_append(text, fault->space == KILN_MEMORY_GLOBAL ? "." : ", outside its bounds.");
    const kiln_array *partner = array ? kiln_plan_partner(self->plan, array) : NULL;
    if (partner)
        g_string_append_printf(text, " Every other launch knows that array as %s.", partner->name);
}

static void describe_bad_index(const kiln_scene *self, const kiln_fault *fault, GString *text)
{
    g_autofree char *name = kiln_scene_indexed_name(self->plan, fault->sites[0].source);
    const gint64 index = (gint64)g_ascii_strtoull(strchr(fault->headline, '(') + 1, NULL, 10);
    const guint64 size = g_ascii_strtoull(strrchr(fault->headline, '(') + 1, NULL, 10);
    g_string_append_printf(text,
                           "Out of bounds: work-item %s uses index %" G_GINT64_FORMAT
                           " of %s, which has %" G_GUINT64_FORMAT " elements.",
                           who(self, &fault->sites[0]).text, index, name ? name : "an array", size);
}

static void append_coordinates(const kiln_fault *fault, GString *text)
{
    const int64_t rank = fault->offset >> KILN_COORDINATE_BITS & 3;
    for (int64_t axis = 0; axis < rank; axis++) {
        const int64_t bits = KILN_COORDINATE_BITS / rank;
        const int64_t range = INT64_C(1) << bits;
        g_string_append_printf(text, "%s%" G_GINT64_FORMAT, axis ? ", " : "",
                               (fault->offset >> axis * bits & (range - 1)) - range / 2);
    }
}

static void describe_bad_pixel(const kiln_scene *self, const kiln_fault *fault, GString *text)
{
    g_autofree char *image = kiln_scene_image(self, &fault->sites[0]);
    const bool writes = fault->kind == KILN_FAULT_PIXEL_WRITE;
    g_string_append_printf(text, "Out of bounds: work-item %s %s pixel (",
                           who(self, &fault->sites[0]).text, writes ? "writes" : "reads");
    append_coordinates(fault, text);
    g_string_append_printf(text, "), which is outside %s.%s", image ? image : "its image",
                           writes ? "" : " Test the coordinates, or use a sampler that clamps.");
}

static void describe_bad_sampler(const kiln_scene *self, const kiln_fault *fault, GString *text)
{
    g_string_append_printf(
        text, "Undefined sampling: work-item %s %s", who(self, &fault->sites[0]).text,
        fault->kind == KILN_FAULT_NORMALIZED_INTEGERS
            ? "gives integer coordinates to a normalized sampler. Use CLK_NORMALIZED_COORDS_FALSE, "
              "or float coordinates from 0 to 1."
        : fault->kind == KILN_FAULT_FILTERED_INTEGERS
            ? "uses a linear sampler with integer coordinates or pixels. Use CLK_FILTER_NEAREST, "
              "or read_imagef with float coordinates."
            : "uses a repeating sampler that is not normalized. Use CLK_NORMALIZED_COORDS_TRUE "
              "with float coordinates, or a sampler that clamps.");
}

static void describe_zero_divisor(const kiln_scene *self, const kiln_fault *fault, GString *text)
{
    const size_t at = kiln_scene_token(self, &fault->sites[0]);
    const bool is_remainder = kiln_code_is(self->code, at, "%");
    g_string_append_printf(
        text, "Division by zero: work-item %s %s by zero, which has no defined result.",
        who(self, &fault->sites[0]).text,
        is_remainder ? "takes an integer's remainder" : "divides an integer");
}

static void describe_race(const kiln_scene *self, const kiln_fault *fault, GString *text)
{
    g_autofree char *target = kiln_scene_target(self, fault);
    const kiln_fault_site *sites = fault->sites;
    g_string_append_printf(
        text, "Data race: work-item %s %s %s on line %zu while work-item %s %s it on line %zu.",
        who(self, &sites[0]).text, verb(&sites[0]), target, sites[0].line,
        who(self, &sites[1]).text, verb(&sites[1]), sites[1].line);
}

static void describe_divergence(const kiln_scene *self, const kiln_fault *fault, GString *text)
{
    const bool copies = fault->kind == KILN_FAULT_COPY_DIVERGENCE;
    g_auto(GStrv) words = g_strsplit(fault->detail, " ", 6); /* "Only 1 out of 4 work-items ..." */
    g_string_append_printf(text, "Divergent %s: in work-group %s, ", copies ? "copy" : "barrier",
                           who(self, &fault->sites[0]).text);
    if (g_strv_length(words) == 6)
        g_string_append_printf(text, "only %s of %s work-items reach this line.", words[1],
                               words[4]);
    else if (kiln_fault_is_about_arguments(fault))
        g_string_append(text, "the work-items give it different arguments.");
    else
        g_string_append_printf(text, "the work-items %s at different places.",
                               copies ? "copy" : "wait");
}

static void describe_unset(const kiln_scene *self, const kiln_fault *fault, GString *text)
{
    g_autofree char *target = kiln_scene_target(self, fault);
    g_string_append_printf(text, "Unset value: work-item %s ", who(self, &fault->sites[0]).text);
    if (fault->kind == KILN_FAULT_UNSET_STORE)
        g_string_append_printf(text, "stores a value that was never set in %s.", target);
    else
        g_string_append_printf(text, "%s a value that was never set.",
                               fault->kind == KILN_FAULT_UNSET_BRANCH ? "decides on"
                                                                      : "indexes with");
}

void kiln_fault_describe(const kiln_scene *self, const kiln_fault *fault, GString *text)
{
    switch (fault->kind) {
    case KILN_FAULT_BAD_INDEX: describe_bad_index(self, fault, text); break;
    case KILN_FAULT_BAD_WRITE:
    case KILN_FAULT_BAD_READ: describe_bad_access(self, fault, text); break;
    case KILN_FAULT_PIXEL_WRITE:
    case KILN_FAULT_PIXEL_READ: describe_bad_pixel(self, fault, text); break;
    case KILN_FAULT_NORMALIZED_INTEGERS:
    case KILN_FAULT_FILTERED_INTEGERS:
    case KILN_FAULT_UNNORMALIZED_REPEAT: describe_bad_sampler(self, fault, text); break;
    case KILN_FAULT_ZERO_DIVISOR: describe_zero_divisor(self, fault, text); break;
    case KILN_FAULT_COPY_DIVERGENCE:
    case KILN_FAULT_DIVERGENCE: describe_divergence(self, fault, text); break;
    case KILN_FAULT_READ_WRITE_RACE:
    case KILN_FAULT_WRITE_WRITE_RACE: describe_race(self, fault, text); break;
    case KILN_FAULT_OTHER:
        g_string_append_printf(text, "%s (work-item %s).", fault->headline,
                               who(self, &fault->sites[0]).text);
        break;
    default: describe_unset(self, fault, text); break;
    }
}
