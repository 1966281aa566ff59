#include "workbench/tune/work_groups.h"

#include "base/size.h"

/* Most kernels run best within these, and a tiny group can be slow enough to eat the budget. */
enum {
    FEWEST_USUAL = 32,
    MOST_USUAL = 1024,
    SHORTEST_USUAL_ROW = 8,
};

static bool is_side(const kiln_group_rules *rules, size_t dimension, size_t side)
{
    const size_t range = rules->range[dimension];
    return (rules->divisors && range % side == 0) ||
           (rules->powers && (side & (side - 1)) == 0 && side / 2 < range);
}

static void list_from(const kiln_group_rules *rules, size_t dimension, size_t room,
                      kiln_work_group group, GArray *groups)
{
    if (dimension == G_N_ELEMENTS(group.sides) || rules->range[dimension] == 0) {
        g_array_append_val(groups, group);
        return;
    }
    for (size_t side = 1; side <= MIN(room, rules->longest[dimension]); side++) {
        group.sides[dimension] = side;
        if (is_side(rules, dimension, side))
            list_from(rules, dimension + 1, room / side, group, groups);
    }
}

static bool is_usual(const kiln_group_rules *rules, const kiln_work_group *group)
{
    const size_t items = kiln_shape_volume(group->sides);
    return items >= FEWEST_USUAL && items <= MOST_USUAL && items % MAX(rules->multiple, 1) == 0 &&
           group->sides[0] >= SHORTEST_USUAL_ROW;
}

static int usual_first(const void *a, const void *b, void *rules)
{
    return is_usual(rules, b) - is_usual(rules, a);
}

GArray *kiln_work_groups_list(const kiln_group_rules *rules, size_t *usual_count)
{
    GArray *groups = g_array_new(FALSE, FALSE, sizeof(kiln_work_group));
    list_from(rules, 0, rules->largest, (kiln_work_group){0}, groups);
    g_array_sort_with_data(groups, usual_first, (void *)rules);
    *usual_count = 0;
    for (guint i = 0; i < groups->len; i++)
        *usual_count += is_usual(rules, &g_array_index(groups, kiln_work_group, i));
    return groups;
}
