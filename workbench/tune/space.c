#include "workbench/tune/space.h"

#include "base/error.h"
#include "base/formula.h"
#include "base/size.h"
#include "model/experiment.h"

void kiln_space_clear(kiln_space *space)
{
    for (size_t i = 0; i < space->axis_count; i++) {
        g_free(space->axes[i].name);
        g_strfreev(space->axes[i].values);
    }
    g_clear_pointer(&space->work_groups, g_array_unref);
    *space = (kiln_space){0};
}

static void add_axis(kiln_space *space, const char *name, GPtrArray *values)
{
    const size_t count = values->len;
    g_ptr_array_add(values, NULL);
    space->axes[space->axis_count++] =
        (kiln_axis){g_strdup(name), (GStrv)g_ptr_array_steal(values, NULL), count};
}

/* A comma inside brackets belongs to its value, as in "min(a,b)". */
static bool read_values(const char *name, const char *text, GPtrArray *values, kiln_error *error)
{
    g_autoptr(kiln_experiment) trial = kiln_must(kiln_experiment_new());
    g_autofree char *key = g_strconcat("define.", name, NULL);
    do {
        const size_t length = kiln_formula_length(text);
        g_autofree char *value = g_strstrip(g_strndup(text, length));
        text += length;
        if (!*value || (*text && *text != ','))
            return kiln_refuse(error, "A value of %s is empty, or has a stray bracket.",
                               kiln_format_excerpt(name).text);
        if (!kiln_experiment_set(trial, key, value, error))
            return false;
        if (!g_ptr_array_find_with_equal_func(values, value, g_str_equal, NULL))
            g_ptr_array_add(values, g_steal_pointer(&value));
        if (values->len > KILN_MAX_PARAM_VALUES)
            return kiln_refuse(error, "%s may have %zu values at most.", name,
                               KILN_MAX_PARAM_VALUES);
    } while (*text++);
    return true;
}

static size_t count_combinations(const kiln_space *space)
{
    size_t count = 1;
    for (size_t i = 0; i < space->define_count; i++)
        count *= space->axes[i].count;
    return count;
}

bool kiln_space_add_param(kiln_space *space, const char *text, kiln_error *error)
{
    const char *equals = strchr(text, '=');
    g_autofree char *name = g_strstrip(g_strndup(text, strcspn(text, "=")));
    if (!equals || !*name)
        return kiln_refuse(error,
                           "A parameter is a name and its values, as in TILE=8,16,32, not “%s”.",
                           kiln_format_excerpt(text).text);
    if (space->define_count == KILN_MAX_PARAMS)
        return kiln_refuse(error, "There may be %zu parameters at most.", KILN_MAX_PARAMS);
    for (size_t i = 0; i < space->define_count; i++)
        if (strcmp(space->axes[i].name, name) == 0)
            return kiln_refuse(error, "The parameter %s is given twice. List its values once.",
                               name);
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
    if (!read_values(name, equals + 1, values, error))
        return false;
    if (kiln_size_times(count_combinations(space), values->len) > KILN_MAX_PARAM_COMBINATIONS)
        return kiln_refuse(error, "The parameters may have %s combinations at most.",
                           kiln_format_count(KILN_MAX_PARAM_COMBINATIONS).text);
    add_axis(space, name, values);
    space->define_count++;
    return true;
}

static const size_t *sides_of(const kiln_space *space, size_t shape)
{
    return g_array_index(space->work_groups, kiln_work_group, shape).sides;
}

static bool has_side(const kiln_space *space, size_t dimension, size_t side)
{
    for (size_t i = 0; i < space->work_groups->len; i++)
        if (sides_of(space, i)[dimension] == side)
            return true;
    return false;
}

void kiln_space_add_work_groups(kiln_space *space, const kiln_group_rules *rules)
{
    static const char *const names[] = {"lx", "ly", "lz"};
    space->work_groups = kiln_work_groups_list(rules, &space->usual_count);
    for (size_t d = 0; d < G_N_ELEMENTS(names) && rules->range[d]; d++) {
        g_autoptr(GPtrArray) values = g_ptr_array_new();
        for (size_t side = 1; side <= MIN(rules->largest, rules->longest[d]); side++)
            if (has_side(space, d, side))
                g_ptr_array_add(values, g_strdup_printf("%zu", side));
        add_axis(space, names[d], values);
    }
}

size_t kiln_space_shapes(const kiln_space *space)
{
    return space->work_groups ? space->work_groups->len : 1;
}

size_t kiln_space_size(const kiln_space *space)
{
    return count_combinations(space) * kiln_space_shapes(space);
}

bool kiln_space_is_usual(const kiln_space *space, size_t cell)
{
    return space->usual_count == 0 || cell % kiln_space_shapes(space) < space->usual_count;
}

static size_t index_on(const kiln_axis *axis, const char *value)
{
    for (size_t i = 0; value && i < axis->count; i++)
        if (strcmp(axis->values[i], value) == 0)
            return i;
    return KILN_OFF_AXIS;
}

static void place_work_group(const kiln_space *space, const size_t sides[3], kiln_point *point)
{
    for (size_t i = space->define_count; i < space->axis_count; i++)
        point->at[i] = index_on(&space->axes[i],
                                kiln_format_number((double)sides[i - space->define_count]).text);
}

kiln_point kiln_space_point(const kiln_space *space, size_t cell)
{
    kiln_point point = {0};
    if (space->work_groups)
        place_work_group(space, sides_of(space, cell % kiln_space_shapes(space)), &point);
    size_t combination = cell / kiln_space_shapes(space);
    for (size_t i = space->define_count; i-- > 0; combination /= space->axes[i].count)
        point.at[i] = combination % space->axes[i].count;
    return point;
}

bool kiln_space_cell(const kiln_space *space, const kiln_point *point, size_t *cell)
{
    size_t combination = 0;
    size_t sides[3] = {0};
    for (size_t i = 0; i < space->axis_count; i++) {
        const kiln_axis *axis = &space->axes[i];
        if (point->at[i] >= axis->count)
            return false;
        if (i < space->define_count)
            combination = combination * axis->count + point->at[i];
        else
            sides[i - space->define_count] = g_ascii_strtoull(axis->values[point->at[i]], NULL, 10);
    }
    for (size_t shape = 0; shape < kiln_space_shapes(space); shape++) {
        *cell = combination * kiln_space_shapes(space) + shape;
        if (!space->work_groups || memcmp(sides_of(space, shape), sides, sizeof sides) == 0)
            return true;
    }
    return false;
}

kiln_point kiln_space_locate(const kiln_space *space, const kiln_experiment *experiment,
                             const size_t local[3])
{
    kiln_point point = {0};
    for (size_t i = 0; i < space->define_count; i++)
        point.at[i] = index_on(&space->axes[i], kiln_experiment_text(experiment, KILN_KEY_DEFINE,
                                                                     space->axes[i].name));
    place_work_group(space, local, &point);
    return point;
}

kiln_experiment *kiln_space_settings(const kiln_space *space, size_t cell)
{
    kiln_experiment *settings = kiln_must(kiln_experiment_new());
    const kiln_point point = kiln_space_point(space, cell);
    for (size_t i = 0; i < space->define_count; i++)
        kiln_experiment_put(settings, KILN_KEY_DEFINE, space->axes[i].name,
                            space->axes[i].values[point.at[i]], NULL);
    if (space->work_groups)
        kiln_experiment_put(
            settings, KILN_KEY_LOCAL, NULL,
            kiln_format_sizes(sides_of(space, cell % kiln_space_shapes(space))).text, NULL);
    return settings;
}
