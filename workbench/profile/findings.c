#include "workbench/profile/findings.h"

#include "base/size.h"
#include "workbench/inside/words.h"
#include "workbench/result/format.h"

enum {
    MOST_FINDINGS = 3,
    MANY_READS = 8, /* of each element */
};

/* Of the whole cost: what a remedy must save to be worth a finding, and a label. */
static const double least_for_finding = 0.05;
static const double least_for_label = 0.01;

typedef struct {
    kiln_cost_finding finding;
    const char *label;
} suspect;

typedef struct {
    kiln_costs *costs;
    const kiln_tally *tally;
    size_t width;
    kiln_pool *pool;
    GArray *suspects;
} inquiry;

/* `deed` completes "Line 13 ...", unless there is no line. */
static void add(const inquiry *self, kiln_cost_finding finding, double saving, const char *deed,
                const char *label)
{
    finding.cost_share = saving / self->costs->totals.cost;
    finding.text =
        finding.line
            ? kiln_pool_print(self->pool, "%s %s",
                              kiln_format_line(self->costs, finding.file, finding.line).text, deed)
            : deed;
    if (finding.cost_share >= least_for_label)
        g_array_append_val(self->suspects, ((suspect){finding, label}));
}

static kiln_cost_finding about(const kiln_access_cost *access, const char *remedy)
{
    return (kiln_cost_finding){access->file, access->line, access->array, .remedy = remedy};
}

static const char same_branch[] =
    "Give neighbouring work-items the same branch and loops of the same length.";

static const kiln_warp_request *worst_example(const kiln_access_cost *access)
{
    const kiln_warp_request *worst = access->examples;
    for (const kiln_warp_request *each = worst; each < access->examples + access->example_count;
         each++)
        if (access->space == KILN_IN_LOCAL ? each->conflict_ways > worst->conflict_ways
                                           : each->sectors > worst->sectors)
            worst = each;
    return worst;
}

/* Whether it would be one unbroken run, were it not for idle lanes. */
static bool has_only_holes(const kiln_warp_request *request)
{
    const size_t *lanes = request->lanes, last = request->lane_count - 1;
    for (size_t i = 1; i <= last; i++)
        if (request->offsets[i] - request->offsets[0] != (lanes[i] - lanes[0]) * request->size)
            return false;
    return lanes[last] - lanes[0] > last;
}

/* In bytes, between most neighbouring lanes; or SIZE_MAX. */
static size_t stride_of(const kiln_warp_request *worst)
{
    const size_t *at = worst->offsets;
    for (size_t i = 1; i < worst->offset_count; i++) {
        size_t alike = 0;
        for (size_t k = 1; k < worst->offset_count; k++)
            alike += at[k] - at[k - 1] == at[i] - at[i - 1];
        if (2 * alike >= worst->offset_count)
            return at[i] > at[i - 1] ? at[i] - at[i - 1] : at[i - 1] - at[i];
    }
    return SIZE_MAX;
}

static const char *describe_spread(const inquiry *self, const kiln_access_cost *access,
                                   const char **remedy)
{
    const kiln_warp_request *worst = worst_example(access);
    const size_t stride = stride_of(worst), size = worst->size, element = access->element_size;
    const bool is_narrow = self->costs->sampling.work_group[0] < self->costs->model.warp;
    const bool has_rows = access->columns || self->width < access->count / 2;
    *remedy = "Let neighbouring work-items use neighbouring elements. To give each several, step "
              "by get_global_size(0).";
    if (has_only_holes(worst)) {
        *remedy = same_branch;
        return "with gaps where work-items sit idle";
    }
    if (stride == SIZE_MAX) {
        *remedy = "Reorder the data or the work so that neighbouring work-items use nearby "
                  "elements, or keep a small table in local memory.";
        return "at scattered places";
    }
    if (stride == size && access->sectors_per_request <= access->ideal_sectors + 1 && !is_narrow) {
        *remedy = "Start each row and each offset on a sector's boundary, padding if need be.";
        return "across the sectors' boundaries";
    }
    if (stride <= size) {
        if (is_narrow && self->costs->sampling.work_group[1] > 1)
            *remedy = "Make the work-group as wide as a warp in its first dimension.";
        return "in short pieces";
    }
    if (has_rows && stride == (access->columns ? access->columns : self->width) * element) {
        *remedy = "Let get_global_id(0) run along a row. Where reading and writing go different "
                  "ways, turn a tile in local memory.";
        return "a row apart";
    }
    if (stride == element) {
        *remedy = "Keep each field or component in an array of its own, or move the whole element "
                  "as one vector.";
        return "a part of an element at a time";
    }
    return kiln_pool_print(self->pool, "%s %s apart",
                           kiln_format_count(stride % element ? stride : stride / element).text,
                           stride % element ? "bytes" : "elements");
}

static void suspect_sectors(const inquiry *self, const kiln_access_cost *access,
                            const kiln_sums *sums)
{
    const char *remedy = NULL;
    const char *spread = describe_spread(self, access, &remedy);
    const kiln_label sectors = kiln_format_average(access->sectors_per_request);
    add(self, about(access, remedy), KILN_COST_OF_SECTOR * (sums->sectors - sums->ideal_sectors),
        kiln_pool_print(self->pool, "%s %s %s: each request fetches %s sectors where %s would do.",
                        kiln_move_verb(access->kind), access->array, spread, sectors.text,
                        kiln_format_average(access->ideal_sectors).text),
        kiln_pool_print(self->pool, "%s sectors", sectors.text));
}

static void suspect_banks(const inquiry *self, const kiln_access_cost *access,
                          const kiln_sums *sums)
{
    const kiln_warp_request *worst = worst_example(access);
    const size_t stride = stride_of(worst);
    const bool is_column = stride != SIZE_MAX && stride >= 8 * worst->size;
    const kiln_label ways = kiln_format_average(access->conflict_ways);
    add(self,
        about(access, is_column ? "Pad each row with one spare element, so that a column spreads "
                                  "over all the banks."
                                : "Let neighbouring work-items use neighbouring elements, or ones "
                                  "an odd number apart."),
        KILN_COST_OF_PASS * (sums->passes - sums->ideal_passes),
        kiln_pool_print(self->pool,
                        "%s %s with a %s-way bank conflict: work-items that want different words "
                        "of one bank must take turns.",
                        kiln_move_verb(access->kind), access->array, ways.text),
        kiln_pool_print(self->pool, "%s-way conflict", ways.text));
}

static void suspect_constant(const inquiry *self, const kiln_access_cost *access,
                             const kiln_sums *sums)
{
    const kiln_label addresses = kiln_format_average(access->addresses_per_request);
    add(self,
        about(access, "Keep constant memory for what a whole warp reads alike. Declare this array "
                      "global const, or copy it to local memory."),
        KILN_COST_OF_PASS * (sums->addresses - sums->runs),
        kiln_pool_print(self->pool,
                        "reads %s at %s addresses in each request, and constant memory serves one "
                        "at a time on many GPUs.",
                        access->array, addresses.text),
        kiln_pool_print(self->pool, "%s addresses", addresses.text));
}

static void suspect_collisions(const inquiry *self, const kiln_access_cost *access,
                               const kiln_sums *sums)
{
    const kiln_label lanes = kiln_format_average(access->collisions);
    add(self,
        about(access, access->space == KILN_IN_LOCAL
                          ? "Combine values in a private variable first, or keep several copies."
                          : "Combine a work-group's values in local memory first, and let one "
                            "work-item do the atomic."),
        KILN_COST_OF_TURN * (sums->collisions - sums->runs),
        kiln_pool_print(self->pool,
                        "has atomics that collide: %s work-items of a warp queue for one element "
                        "of %s.",
                        lanes.text, access->array),
        kiln_pool_print(self->pool, "%s collide", lanes.text));
}

/* Three quarters of their cost count: reads that are also uncoalesced should be mended first. */
static void suspect_rereading(const inquiry *self, const kiln_access_cost *access,
                              const kiln_sums *sums)
{
    const double times = access->bytes / (double)(access->count * access->element_size);
    if (times < MANY_READS || access->count < self->costs->model.warp)
        return;
    const kiln_label figure = kiln_format_average(round(times));
    add(self,
        about(access,
              self->costs->totals.barriers > 0
                  ? "Use larger tiles, or compute several results in each work-item."
                  : "Keep what one work-item reuses in a variable. If several share it, let each "
                    "work-group fetch a tile into local memory once."),
        KILN_COST_OF_SECTOR * sums->sectors * (1 - 1 / times) * 3 / 4,
        kiln_pool_print(self->pool, "reads each element of %s %s times from global memory.",
                        access->array, figure.text),
        kiln_pool_print(self->pool, "read %s times", figure.text));
}

static void suspect_access(const inquiry *self, const kiln_access_cost *access,
                           const kiln_sums *sums)
{
    if (access->space == KILN_IN_GLOBAL)
        suspect_sectors(self, access, sums);
    if (access->space == KILN_IN_GLOBAL && access->kind == KILN_MOVE_READ)
        suspect_rereading(self, access, sums);
    if (access->space == KILN_IN_LOCAL)
        suspect_banks(self, access, sums);
    if (access->space == KILN_IN_CONSTANT)
        suspect_constant(self, access, sums);
    if (access->kind == KILN_MOVE_ATOMIC)
        suspect_collisions(self, access, sums);
}

/* The share of lanes that a work-group's size leaves for use. */
static double suspect_group(const inquiry *self)
{
    const kiln_costs *costs = self->costs;
    const size_t items = kiln_shape_volume(costs->sampling.work_group), warp = costs->model.warp;
    const double filled = (double)items / (double)kiln_size_round_up(items, warp);
    if (self->tally->items >= (double)warp)
        add(self, (kiln_cost_finding){"", .remedy = "Make the work-group a multiple of the warp."},
            costs->totals.cost * (1 - filled),
            kiln_pool_print(self->pool, "A work-group of %zu leaves %s of its warps' lanes idle.",
                            items, kiln_format_percent(1 - filled).text),
            NULL);
    return filled;
}

/* A branch idles many lines, so all of that goes to the worst of them. Likewise for barriers. */
static void suspect_lines(const inquiry *self)
{
    const double lanes = (double)self->costs->model.warp * suspect_group(self);
    const kiln_line_tally *idlest = NULL, *waitingest = NULL;
    double idle = 0, most_idle = 0, waiting = 0;
    for (guint i = 0; i < self->tally->lines->len; i++) {
        const kiln_line_tally *line = self->tally->lines->pdata[i];
        const double lost = line->line ? line->slots - line->lane_slots / lanes : 0;
        idle += MAX(lost, 0);
        waiting += line->barrier_cost;
        idlest = lost > most_idle ? line : idlest;
        most_idle = MAX(most_idle, lost);
        if (line->barrier_cost > (waitingest ? waitingest->barrier_cost : 0))
            waitingest = line;
    }
    if (idlest) {
        const kiln_label active = kiln_format_percent(
            idlest->lane_slots / (idlest->slots * (double)self->costs->model.warp));
        add(self,
            (kiln_cost_finding){kiln_pool_string(self->pool, idlest->file->path), idlest->line,
                                .remedy = same_branch},
            idle,
            kiln_pool_print(
                self->pool,
                "runs with %s of a warp's work-items, while the others wait their turn.",
                active.text),
            kiln_pool_print(self->pool, "%s active", active.text));
    }
    /* Staging through local memory needs one barrier, so that is no fault. */
    if (waitingest && waiting > self->costs->totals.cost / 4 &&
        self->costs->totals.barriers_per_group > 1)
        add(self,
            (kiln_cost_finding){
                kiln_pool_string(self->pool, waitingest->file->path), waitingest->line,
                .remedy = "Give each work-item more to do between barriers, such as "
                          "several elements."},
            waiting,
            kiln_pool_print(self->pool,
                            "has the busiest barrier: a work-group waits %s times in all, with "
                            "little work between.",
                            kiln_format_average(self->costs->totals.barriers_per_group).text),
            "barrier");
}

static int compare_suspects(const void *a, const void *b)
{
    const double one = ((const suspect *)a)->finding.cost_share;
    const double other = ((const suspect *)b)->finding.cost_share;
    return (one < other) - (one > other);
}

static void label_line(const kiln_costs *costs, const suspect *worst)
{
    for (size_t i = 0; i < costs->line_count; i++) {
        kiln_line_cost *line = (kiln_line_cost *)&costs->lines[i];
        if (!line->label && line->line == worst->finding.line &&
            g_str_equal(line->file, worst->finding.file))
            line->label = worst->label;
    }
}

static bool is_covered(const kiln_costs *costs, const kiln_cost_finding *finding)
{
    for (size_t i = 0; i < costs->finding_count; i++)
        if (costs->findings[i].line == finding->line && costs->findings[i].array == finding->array)
            return true;
    return false;
}

void kiln_costs_explain(kiln_costs *costs, const kiln_tally *tally, size_t width, kiln_pool *pool)
{
    g_autoptr(GArray) suspects = g_array_new(FALSE, FALSE, sizeof(suspect));
    const inquiry self = {costs, tally, width, pool, suspects};
    for (size_t i = 0; i < costs->access_count; i++)
        suspect_access(&self, &costs->accesses[i],
                       &((const kiln_access_tally *)tally->accesses->pdata[i])->sums);
    suspect_lines(&self);
    g_array_sort(suspects, compare_suspects);
    for (guint i = 0; i < suspects->len; i++) {
        const suspect *each = &g_array_index(suspects, suspect, i);
        label_line(costs, each);
        if (costs->finding_count < MOST_FINDINGS && each->finding.cost_share >= least_for_finding &&
            !is_covered(costs, &each->finding))
            KILN_APPEND(pool, costs->findings, costs->finding_count, each->finding);
    }
}
