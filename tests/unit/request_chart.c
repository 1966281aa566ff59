/* The picture of a warp's request, from made-up addresses. */
#include "tests/support/made_up.h"
#include "tests/support/sketches.h"
#include "workbench/profile/request.h"

#define WRAP ((size_t)1 << 48) /* of offsets */

typedef struct {
    kiln_address_space space;
    size_t stride, start; /* bytes */
    size_t size;          /* 0 for 4 */
    uint64_t idle;        /* a bit for each lane */
    size_t sharers;       /* lanes at each address; 0 for 1 */
    kiln_move kind;
    kiln_gpu_model model; /* zeros for the usual */
} pattern;

static kiln_plot *chart_of(pattern how)
{
    const kiln_costs costs = {.model = how.model.warp ? how.model : (kiln_gpu_model){32, 32, 32}};
    kiln_lane_addresses addresses = {~how.idle, .size = how.size ? how.size : 4};
    size_t lanes[KILN_WIDEST_WARP], offsets[KILN_WIDEST_WARP], count = 0;
    for (size_t lane = 0; lane < costs.model.warp; lane++) {
        lanes[count] = lane;
        offsets[count] = addresses.offsets[lane] =
            (how.start + lane / MAX(how.sharers, 1) * how.stride) % WRAP;
        count += addresses.lanes >> lane & 1;
    }
    const kiln_request_cost cost = kiln_request_measure(&costs.model, &addresses);
    const kiln_warp_request request = {addresses.size,
                                       lanes,
                                       count,
                                       offsets,
                                       count,
                                       cost.sectors,
                                       cost.ideal_sectors,
                                       (double)cost.passes / (double)cost.ideal_passes,
                                       cost.collisions};
    const kiln_warp_request examples[] = {request, request, request};
    const kiln_access_cost access = {"a.cl",   13,
                                     "a",      how.space,
                                     how.kind, .element_size = addresses.size,
                                     1 << 20,  .examples = examples,
                                     3,        13};
    return kiln_chart_request(&costs, &access, 2, "naive");
}

typedef struct {
    const char *name;
    pattern how;
    const char *point;
    size_t good,
        bad; /* blameless and wasteful sectors; or words that are served at once and that wait */
    const char *hover; /* of one of the boxes */
} example;

// clang-format off
static const example examples[] = {
    {"coalesced", {.stride = 4}, "✓ Coalesced: 4 sectors", 4, 0, "From a[24]\n32 of 32 bytes"},
    {"misaligned", {.stride = 4, 4}, "✗ 5 sectors where 4 would do", 3, 2, "From a[32]\n4 of 32"},
    {"every-other", {.stride = 8}, "✗ 8 sectors where 4 would do", 0, 8, "From a[56]\n16 of 32"},
    {"strided", {.stride = 4096}, "✗ 32 sectors where 4 would do", 0, 32, "From a[31,744]\n4 of"},
    {"broadcast", {.start = 40}, "✓ Broadcast: 1 sector", 1, 0, "From a[8]\n4 of 32"},
    {"float4", {.stride = 16, .size = 16}, "✓ Coalesced: 16 sectors", 16, 0, "From a[30]\n32 of"},
    {"straddling", {.stride = 64, 24, 16}, "✗ 64 sectors where 16 would do", 0, 64,
     "From a[2]\n8 of"},
    {"divergent", {.stride = 4, .idle = 0xaaaaaaaa}, "✗ 4 sectors where 2 would do", 0, 4,
     "Work-item 31 of the warp\nInactive"},
    {"warp-64", {.stride = 12, .model = {64, 256, 64}}, "✗ 3 sectors where 1 would do", 0, 3,
     "Work-item 63 of the warp\n4 bytes at a[189]"},
    {"warp-8", {.stride = 4, .model = {8, 16, 8}}, "✓ Coalesced: 2 sectors", 2, 0,
     "From a[4]\n16 of 16"},
    {"stray", {.stride = 4, WRAP - 4}, "✗ 5 sectors where 4 would do", 3, 2,
     "Work-item 0 of the warp\n4 bytes at a[−1], outside the array"},
    {"far", {.stride = WRAP / 128}, "✗ 32 sectors where 4 would do", 0, 32, "From a[0]\n4 of"},
    {"atomics", {.stride = 4, .sharers = 8, KILN_MOVE_ATOMIC}, "✗ 8 atomics queue at one address", 1, 0,
     "From a[0]\n16 of 32"},
    {"scattered-atomics", {.stride = 64, .sharers = 2, KILN_MOVE_ATOMIC},
     "✗ 16 sectors where 2 would do", 0, 16, "From a[240]\n4 of 32"},
    {"constant", {KILN_IN_CONSTANT, .stride = 4}, "✗ 32 addresses, served one by one", 4, 0,
     "From a[8]"},
    {"image", {KILN_IN_IMAGE, 16, .size = 16}, "Through the texture cache", 32, 0,
     "From a[31]\n16 of 16"},

    {"no-conflict", {KILN_IN_LOCAL, .stride = 4}, "✓ No bank conflict", 32, 0,
     "Work-item 31 of the warp\na[31], in bank 31\nPass 1 of 1"},
    {"2-way", {KILN_IN_LOCAL, .stride = 8}, "✗ 2-way bank conflict", 16, 16,
     "Work-item 17 of the warp\na[34], in bank 2\nPass 2 of 2"},
    {"32-way", {KILN_IN_LOCAL, .stride = 128}, "✗ 32-way bank conflict", 1, 31,
     "Work-item 31 of the warp\na[992], in bank 0\nPass 32 of 32"},
    {"padded", {KILN_IN_LOCAL, .stride = 132}, "✓ No bank conflict", 32, 0,
     "Work-item 2 of the warp\na[66], in bank 2\nPass 1 of 1"},
    {"local-broadcast", {KILN_IN_LOCAL, 68, .sharers = 16}, "✓ No conflict: a broadcast", 2, 0,
     "Broadcast to 16 work-items\na[17], in bank 17\nPass 1 of 1"},
    {"local-float4", {KILN_IN_LOCAL, 16, .size = 16}, "✓ No bank conflict", 128, 0,
     "Work-item 8 of the warp\na[8], in bank 3\nPass 2 of 4"},
    {"local-doubles", {KILN_IN_LOCAL, 16, .size = 8}, "✗ 2-way bank conflict", 32, 32,
     "Work-item 24 of the warp\na[48], in bank 1\nPass 4 of 4"},
    {"local-warp-64", {KILN_IN_LOCAL, 32, .idle = UINT64_MAX << 48, .model = {64, 64, 64}}, "✗ 6-way bank conflict", 8, 40,
     "Work-item 47 of the warp\na[376], in bank 56\nPass 6 of 6"},
    {"local-atomics", {KILN_IN_LOCAL, 4, .sharers = 4, KILN_MOVE_ATOMIC}, "✗ 4 atomics queue at one address", 8, 24,
     "Work-item 7 of the warp\na[1], in bank 1\nPass 4 of 4"},
};
// clang-format on

static void test_example(const void *data)
{
    const example *wanted = data;
    const bool is_local = wanted->how.space == KILN_IN_LOCAL;
    const char *mark = is_local ? "in bank" : "bytes are used";
    g_autoptr(kiln_plot) plot = chart_of(wanted->how);
    g_autoptr(kiln_figure) figure = figure_of(plot, wanted->name);
    g_assert_cmpstr(plot->subtitle, ==, wanted->point);
    g_assert_cmpuint(count_boxes(figure, is_local ? KILN_INK_GOOD : KILN_INK_GOOD_WASH, mark), ==,
                     wanted->good);
    g_assert_cmpuint(count_boxes(figure, is_local ? KILN_INK_BAD : KILN_INK_BAD_WASH, mark), ==,
                     wanted->bad);
    find_box(figure, wanted->hover);
}

static void test_words(void)
{
    g_autoptr(kiln_plot) plot =
        chart_of((pattern){KILN_IN_LOCAL, 8, .size = 8, .kind = KILN_MOVE_WRITE});
    g_assert_cmpstr(plot->title, ==, "naive · Line 13 writes a[…] · request 3 of 16");
    g_assert_cmpstr(
        plot->footnote, ==,
        "A model of a GPU: 32 banks serve 16 work-items at a time. Warp 0 of work-group 0.");
    g_autoptr(kiln_plot) none = kiln_chart_request(&(kiln_costs){0}, NULL, 0, NULL);
    g_assert_nonnull(none->message);
}

static void test_hover(void)
{
    g_autoptr(kiln_plot) plot = chart_of((pattern){.stride = 4096, .idle = 0xf0});
    g_autoptr(kiln_figure) figure = kiln_figure_new(plot, &small_canvas);
    const kiln_box box = kiln_box_scale(find_box(figure, "Work-item 9 ")->box, figure->zoom);
    kiln_hover hover;
    g_assert_true(kiln_figure_hover(figure, box.x + 1, box.y + 1, &hover));
    g_assert_cmpstr(hover.text, ==, "Work-item 9 of the warp\n4 bytes at a[9,216]");
    g_assert_false(kiln_figure_hover(figure, box.x + 1, kiln_box_bottom(box) + 3, &hover));
    g_assert_cmpuint(count_boxes(figure, KILN_INK_IDLE, "Inactive"), ==, 4);
    g_assert_cmpuint(count_shapes(figure, KILN_SHAPE_LINK, KILN_INK_BAD, NULL), ==, 28);
}

static void test_choice(void)
{
    const kiln_warp_request requests[] = {
        {.sectors = 16, 16}, {.sectors = 8, 2}, {.sectors = 7, 1}};
    const kiln_access_cost accesses[] = {
        {"a.cl", 3, "in", .cost_share = 0.5},
        {"a.cl", 4, "in", .cost_share = 0.3},
        {"a.cl", 4, "out", .cost_share = 0.2, .examples = requests, 3},
    };
    const kiln_cost_finding findings[] = {{"a.cl", .line = 9}, {"a.cl", 4, .array = "out"}};
    kiln_costs costs = {.accesses = accesses, 3, .findings = findings, 2};
    g_assert_true(kiln_costs_main_access(&costs) == &accesses[2]);
    costs.finding_count = 1; /* about a line that touches no memory */
    g_assert_true(kiln_costs_main_access(&costs) == &accesses[0]);
    g_assert_cmpuint(kiln_access_worst_example(&accesses[2]), ==, 1);
}

static void add_profile(GPtrArray *profiles, const char *variant, const kiln_costs *costs)
{
    kiln_result *result = made_up_run(variant, 64, 1);
    kiln_result_edit_extras(result)->costs = costs;
    g_ptr_array_add(profiles, result);
}

static void assert_panel(const GPtrArray *profiles, const char *which, guint index,
                         const char *title)
{
    g_autoptr(kiln_plot) plot = kiln_chart_requests(profiles, NULL, which);
    g_assert_cmpstr(((const kiln_plot *)plot->panels->pdata[index])->title, ==, title);
}

static void test_comparison(void)
{
    const kiln_warp_request request = {4, (size_t[]){0}, 1, (size_t[]){0}, .offset_count = 1};
    const kiln_access_cost accesses[] = {
        {"a.cl", 3, "in", .cost_share = 0.6, .examples = &request, 1},
        {"a.cl", 4, "tile", .cost_share = 0.4, .examples = &request, 1},
    };
    const kiln_cost_finding finding = {"a.cl", 4, .array = "tile"};
    const kiln_costs good = {{32, 32, 32}, .accesses = accesses, 2};
    const kiln_costs bad = {{32, 32, 32}, .accesses = accesses, 2, .findings = &finding, 1};
    g_autoptr(GPtrArray) profiles = kiln_results_new();
    add_profile(profiles, "good", &good);
    add_profile(profiles, "bad", &bad);
    add_profile(profiles, "broken", NULL);
    assert_panel(profiles, NULL, 0, "good · Line 4 reads tile[…]");
    assert_panel(profiles, NULL, 2, "broken");
    assert_panel(profiles, "3", 1, "bad · Line 3 reads in[…]");
    assert_panel(profiles, "in", 0, "good · Line 3 reads in[…]");
    g_autoptr(kiln_plot) none = kiln_chart_requests(profiles, NULL, "5");
    assert_contains(none->message, "“in” on line 3, “tile” on line 4.");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
        g_autofree char *path = g_strconcat("/request-chart/", examples[i].name, NULL);
        g_test_add_data_func(path, &examples[i], test_example);
    }
    g_test_add_func("/request-chart/words", test_words);
    g_test_add_func("/request-chart/hover", test_hover);
    g_test_add_func("/request-chart/choice", test_choice);
    g_test_add_func("/request-chart/comparison", test_comparison);
    return g_test_run();
}
