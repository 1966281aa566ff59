/* A request to local memory: under each bank, the words that queue at it. A row is one pass. */
#include "workbench/plot/request_view.h"

#include <math.h>

#define BANK_HEIGHT 15.0
#define TALLEST_PASS 34.0

typedef struct {
    size_t word;
    size_t lane;    /* the first that wants it */
    size_t sharers; /* all that get it in this pass */
    size_t part;    /* the first lane of those that are served together */
    size_t turn;    /* in its bank's queue, for that part */
    size_t pass;
} ticket;

typedef struct {
    const kiln_request_view *view;
    kiln_sketch *sketch;
    GArray *tickets;
    size_t passes;
    size_t worst_part, longest_queue;
    kiln_box lanes, banks;
    double bank_width, pass_height;
} queues;

static ticket *ticket_at(const queues *self, guint index)
{
    return &g_array_index(self->tickets, ticket, index);
}

/* Lanes share a word for nothing, unless each must change it. Returns the queue's length. */
static size_t join_queue(const queues *self, ticket joining)
{
    const size_t banks = self->view->model.banks;
    for (guint i = 0; i < self->tickets->len; i++) {
        ticket *ahead = ticket_at(self, i);
        if (ahead->part != joining.part || ahead->word % banks != joining.word % banks)
            continue;
        if (ahead->word == joining.word && !self->view->is_atomic) {
            ahead->sharers++;
            return ahead->turn + 1;
        }
        joining.turn++;
    }
    joining.pass = self->passes + joining.turn;
    g_array_append_val(self->tickets, joining);
    return joining.turn + 1;
}

static void serve_part(queues *self, size_t first, size_t end)
{
    const kiln_request_view *view = self->view;
    size_t longest = 0;
    for (size_t lane = first; lane < end; lane++) {
        const size_t offset = view->offsets[lane];
        const size_t words = (offset % KILN_BANK_BYTES + view->size - 1) / KILN_BANK_BYTES + 1;
        for (size_t i = 0; view->is_active[lane] && i < words; i++) {
            const size_t length =
                join_queue(self, (ticket){offset / KILN_BANK_BYTES + i, lane, 1, .part = first});
            longest = MAX(longest, length);
        }
    }
    self->passes += longest;
    self->worst_part = longest > self->longest_queue ? first : self->worst_part;
    self->longest_queue = MAX(self->longest_queue, longest);
}

static double bank_left(const queues *self, size_t word)
{
    return self->banks.x + (double)(word % self->view->model.banks) * self->bank_width;
}

static kiln_box pass_box(const queues *self, size_t pass)
{
    const double gap = fmin(self->pass_height * 0.15, 1.5);
    return (kiln_box){self->banks.x,
                      self->banks.y + BANK_HEIGHT + 2 + (double)pass * self->pass_height,
                      self->banks.width, self->pass_height - gap};
}

static void draw_bank_row(const queues *self)
{
    const double size =
        fmin(kiln_sketch_fit(2, (kiln_box){0, 0, self->bank_width, BANK_HEIGHT}), KILN_SKETCH_TEXT);
    kiln_sketch_label(self->sketch, KILN_SHAPE_TEXT_AFTER, self->banks.x - KILN_LANE_GUTTER,
                      self->banks.y + BANK_HEIGHT / 2, "Banks");
    for (size_t bank = 0; bank < self->view->model.banks; bank++) {
        const kiln_shape box = {
            KILN_SHAPE_BOX,
            {bank_left(self, bank) + 0.9, self->banks.y, self->bank_width - 1.8, BANK_HEIGHT},
            KILN_INK_NONE,
            KILN_INK_QUIET,
            0.6,
            kiln_sketch_print(self->sketch, "Bank %zu", bank)};
        kiln_sketch_add(self->sketch, box);
        kiln_sketch_inscribe(self->sketch, &box, size, kiln_format_count(bank).text);
    }
}

/* A pass that a conflict adds takes all the banks' time, however few it uses. */
static void draw_passes(const queues *self)
{
    for (size_t pass = 0; pass < self->passes; pass++) {
        bool is_added = true;
        for (guint i = 0; i < self->tickets->len; i++)
            is_added &= ticket_at(self, i)->pass != pass || ticket_at(self, i)->turn > 0;
        if (is_added)
            kiln_sketch_add(self->sketch, (kiln_shape){KILN_SHAPE_BOX, pass_box(self, pass),
                                                       .ink = KILN_INK_BAD_HINT});
    }
    kiln_sketch_label(
        self->sketch, KILN_SHAPE_TEXT_AFTER, self->banks.x - KILN_LANE_GUTTER,
        pass_box(self, 0).y + (double)self->passes * self->pass_height / 2,
        kiln_sketch_print(self->sketch, "%zu pass%s", self->passes, self->passes == 1 ? "" : "es"));
}

static const char *describe_ticket(const queues *self, const ticket *held)
{
    const kiln_request_view *view = self->view;
    const char *who =
        held->sharers > 1
            ? kiln_sketch_print(self->sketch, "Broadcast to %zu work-items", held->sharers)
            : kiln_sketch_print(self->sketch, "Work-item %zu of the warp", held->lane);
    return kiln_sketch_print(self->sketch, "%s\n%s[%s], in bank %zu\nPass %zu of %zu", who,
                             view->array,
                             kiln_format_element(view, held->word * KILN_BANK_BYTES).text,
                             held->word % view->model.banks, held->pass + 1, self->passes);
}

static void draw_ticket(const queues *self, const ticket *held)
{
    kiln_shape box = {KILN_SHAPE_BOX, pass_box(self, held->pass),
                      held->turn ? KILN_INK_BAD : KILN_INK_GOOD,
                      .text = describe_ticket(self, held)};
    box.box.x = bank_left(self, held->word);
    box.box.width = self->bank_width;
    const double size = fmin(kiln_sketch_fit(2, box.box), KILN_SKETCH_TEXT);
    box.box.x += 0.6;
    box.box.width -= 1.2;
    kiln_sketch_add(self->sketch, box);
    if (held->sharers == 1)
        kiln_sketch_inscribe(self->sketch, &box, size, kiln_format_count(held->lane).text);
    else
        kiln_sketch_inscribe(self->sketch, &box, fmin(kiln_sketch_fit(3, box.box), size),
                             kiln_sketch_print(self->sketch, "×%zu", held->sharers));
}

static bool must_wait(const queues *self, size_t word)
{
    for (guint i = 0; i < self->tickets->len; i++) {
        const ticket *held = ticket_at(self, i);
        if (held->part == self->worst_part && held->word == word && held->turn > 0)
            return true;
    }
    return false;
}

/* Only one part's, or they would cross like a conflict's. */
static void draw_links(const queues *self, size_t at_once)
{
    const kiln_request_view *view = self->view;
    for (size_t lane = self->worst_part; lane < MIN(self->worst_part + at_once, view->model.warp);
         lane++) {
        const size_t word = view->offsets[lane] / KILN_BANK_BYTES;
        if (view->is_active[lane])
            kiln_link_lane(view, self->lanes, lane, bank_left(self, word) + self->bank_width / 2,
                           self->banks.y, must_wait(self, word) ? KILN_INK_BAD : KILN_INK_GOOD,
                           self->sketch);
    }
}

static void draw_legend(const kiln_request_view *view, kiln_box *room, kiln_sketch *sketch)
{
    const kiln_shape keys[] = {
        {.ink = KILN_INK_GOOD, .text = "served at once"},
        {.ink = KILN_INK_BAD, .text = "waits for its bank"},
        {.ink = KILN_INK_IDLE, .text = kiln_idle_key(view)},
    };
    kiln_sketch_legend(sketch, room, keys, G_N_ELEMENTS(keys));
}

void kiln_draw_banks(const kiln_diagram *diagram, kiln_box room, kiln_sketch *sketch)
{
    const kiln_request_view *view = (const kiln_request_view *)diagram;
    g_autoptr(GArray) tickets = g_array_new(FALSE, FALSE, sizeof(ticket));
    draw_legend(view, &room, sketch);
    queues self = {view, sketch, tickets, .lanes = kiln_draw_lanes(view, &room, sketch)};
    const size_t at_once = kiln_lanes_served_at_once(&view->model, view->size);
    for (size_t first = 0; first < view->model.warp; first += at_once)
        serve_part(&self, first, MIN(first + at_once, view->model.warp));
    const double drop = room.height * 0.3;
    self.banks = (kiln_box){room.x, room.y + drop, room.width, room.height - drop};
    self.bank_width = room.width / (double)view->model.banks;
    self.pass_height =
        fmin((self.banks.height - BANK_HEIGHT - 2) / (double)MAX(self.passes, 1), TALLEST_PASS);
    draw_bank_row(&self);
    draw_passes(&self);
    for (guint i = 0; i < tickets->len; i++)
        draw_ticket(&self, ticket_at(&self, i));
    draw_links(&self, at_once);
}
