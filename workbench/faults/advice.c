#include "workbench/faults/advice.h"

#include "workbench/faults/flow.h"

static bool has_fence(const kiln_code *code, size_t barrier, const char *fence)
{
    g_autoptr(GArray) origins = kiln_flow_origins(code, kiln_code_argument(code, barrier, 0), 0);
    for (guint i = 0; i < origins->len; i++)
        if (kiln_code_is(code, g_array_index(origins, kiln_flow_origin, i).name, fence))
            return true;
    return false;
}

/* The text between a race's two sides; the whole kernel's when they are in different functions. */
static kiln_token_span text_between(const kiln_scene *scene, const kiln_fault *race)
{
    const size_t a = kiln_scene_token(scene, &race->sites[0]);
    const size_t b = kiln_scene_token(scene, &race->sites[1]);
    if (kiln_code_unit_at(scene->code, a) == kiln_code_unit_at(scene->code, b))
        return (kiln_token_span){MIN(a, b), MAX(a, b)};
    const kiln_code_unit *kernel = kiln_scene_kernel(scene, race);
    return kernel ? kernel->body : (kiln_token_span){0, 0};
}

/* The first one there that has the fence, or else the first; or 0. */
static size_t find_barrier(const kiln_code *code, kiln_token_span between, const char *fence)
{
    size_t first = 0;
    for (size_t at = between.start; at < between.end; at++) {
        if (!kiln_code_is(code, at, "barrier work_group_barrier"))
            continue;
        if (has_fence(code, at, fence))
            return at;
        first = first ? first : at;
    }
    return first;
}

static bool is_in_one_loop(const kiln_code *code, kiln_token_span span)
{
    for (size_t open = span.start; (open = kiln_code_parent(code, open));)
        if (kiln_code_is(code, open, "{") && kiln_code_partner(code, open) > span.end &&
            (kiln_code_is(code, open - 1, "do") ||
             kiln_code_is(code, kiln_code_partner(code, open - 1) - 1, "for while")))
            return true;
    return false;
}

static void advise_on_race(const kiln_scene *scene, const kiln_fault *race, GString *text)
{
    const bool is_local = race->space == KILN_MEMORY_LOCAL;
    const char *fence = is_local ? "CLK_LOCAL_MEM_FENCE" : "CLK_GLOBAL_MEM_FENCE";
    const bool hands_over =
        race->sites[0].line != race->sites[1].line && (race->touches & KILN_TOUCH_READ);
    const kiln_token_span between = text_between(scene, race);
    const size_t barrier = find_barrier(scene->code, between, fence);
    if (kiln_fault_spans_groups(race))
        g_string_append(text, " No barrier orders different work-groups: give each work-item its "
                              "own element, use an atomic, or split the work into two launches.");
    else if (barrier && !has_fence(scene->code, barrier, fence))
        g_string_append_printf(text, " The barrier on line %zu needs %s to order %s memory.",
                               kiln_code_place(scene->code, barrier).line, fence,
                               is_local ? "local" : "global");
    else if (barrier && is_in_one_loop(scene->code, between))
        g_string_append_printf(
            text,
            " The barrier on line %zu parts them only within one round of the loop. "
            "Put another at the round's end.",
            kiln_code_place(scene->code, barrier).line);
    else if (is_local || hands_over)
        g_string_append_printf(text, " Put a barrier(%s) between them, or use an atomic.", fence);
    else
        g_string_append(text, " Give each work-item its own element, or use an atomic.");
}

static bool differ_in(const kiln_fault *fault, const char *label)
{
    const char *first = strstr(fault->sites[0].arguments, label);
    const char *second = strstr(fault->sites[1].arguments, label);
    return first && second && strncmp(first, second, strcspn(first, ",") + 1) != 0;
}

static void advise_on_divergence(const kiln_fault *fault, GString *text)
{
    static const char *const arguments[][2] = {
        {"num_elems=", "number of elements"},
        {"dest=", "destination"},
        {"src=", "source"},
        {"src_stride=", "stride"},
        {"dest_stride=", "stride"},
        {"fence=", "flags"},
    };
    if (!kiln_fault_is_about_arguments(fault)) {
        g_string_append_printf(text,
                               " All must reach the same %s: move it out of the “if” or the uneven "
                               "loop, and do not return before it.",
                               fault->kind == KILN_FAULT_COPY_DIVERGENCE ? "copy" : "barrier");
        return;
    }
    size_t i = 0;
    while (i < G_N_ELEMENTS(arguments) && !differ_in(fault, arguments[i][0]))
        i++;
    g_string_append_printf(text, " All must pass the same %s.",
                           i < G_N_ELEMENTS(arguments) ? arguments[i][1] : "events");
}

static void advise_on_guess(const kiln_fault *fault, const char *name, GString *text)
{
    if (fault->kind == KILN_FAULT_ZERO_DIVISOR)
        g_string_append_printf(
            text,
            " The divisor comes from %s, whose values Kiln guessed. Set them, as "
            "in -a %s=i+1.",
            name, name);
    else
        g_string_append_printf(text,
                               " The indices come from %s, whose values Kiln guessed, and they may "
                               "repeat where real ones do not. Set them, as in -a %s=i.",
                               name, name);
}

void kiln_fault_advise(const kiln_scene *scene, const kiln_fault *fault, kiln_excuse excuse,
                       GString *text)
{
    if (excuse.kind == KILN_EXCUSE_GUESSED_VALUES)
        advise_on_guess(fault, excuse.array->name, text);
    else if (excuse.kind == KILN_EXCUSE_RETRY_LOOP)
        g_string_append(text,
                        " That is harmless: the plain read only seeds a compare-and-swap "
                        "loop. An atomic read, such as atomic_or(p, 0), avoids this warning.");
    else if (kiln_fault_is_race(fault))
        advise_on_race(scene, fault, text);
    else if (fault->kind == KILN_FAULT_DIVERGENCE || fault->kind == KILN_FAULT_COPY_DIVERGENCE)
        advise_on_divergence(fault, text);
}
