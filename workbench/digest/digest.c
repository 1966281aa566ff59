#include "workbench/digest/digest.h"

#include "base/bounds.h"
#include "base/error.h"
#include "workbench/digest/image_source.h"
#include "workbench/packing.h"

#include <math.h>

/* The members of each struct, in order. */
#define REQUEST_TYPE "(ayubbttttddtt)"
#define REPLY_TYPE "(ayuubbttttttttttddddtttaday)"

G_STATIC_ASSERT(sizeof(size_t) == sizeof(guint64));

void kiln_digest_free(kiln_digest *digest)
{
    if (!digest)
        return;
    g_free(digest->array);
    g_free(digest->numbers);
    g_free(digest->flaws);
    g_free(digest);
}

GBytes *kiln_digest_ask(const kiln_digest_request *request)
{
    return kiln_pack(g_variant_new("(^ayubbttttddtt)", request->array ? request->array : "",
                                   request->form, request->before_run, request->follows_swap,
                                   request->x.first, request->x.count, request->y.first,
                                   request->y.count, request->values[0], request->values[1],
                                   request->width, request->height));
}

/* The array's name is borrowed from `whole`. */
static kiln_digest_request read_request(GVariant *whole)
{
    kiln_digest_request request = {0};
    guint32 form = 0;
    gboolean before_run = FALSE, follows_swap = FALSE;
    g_variant_get(whole, "(^&ayubbttttddtt)", &request.array, &form, &before_run, &follows_swap,
                  &request.x.first, &request.x.count, &request.y.first, &request.y.count,
                  &request.values[0], &request.values[1], &request.width, &request.height);
    request.form = (kiln_digest_form)MIN(form, KILN_DIGEST_PICTURE);
    request.before_run = before_run;
    request.follows_swap = follows_swap;
    return request;
}

GBytes *kiln_digest_answer(const kiln_live_run *run, const void *request, size_t length,
                           kiln_error *error)
{
    g_autoptr(GVariant) whole = kiln_unpack(REQUEST_TYPE, request, length);
    kiln_digest_request wanted = read_request(whole);
    if (!*wanted.array && !(wanted.array = kiln_live_suggest(run))) {
        (void)kiln_refuse(error, "This run has no arrays to show.");
        return NULL;
    }
    if (wanted.follows_swap)
        wanted.array = kiln_live_follow_swap(run, wanted.array, wanted.before_run);
    kiln_digest_source source;
    if (!kiln_digest_source_of(run, wanted.array, &source, error))
        return NULL;
    if (kiln_digest_is_picture(&source.info, wanted.form))
        kiln_digest_source_in_colour(&source, wanted.array);
    g_autoptr(kiln_digest) digest = kiln_digest_reduce(&source, &wanted, error);
    return digest ? kiln_digest_to_reply(digest) : NULL;
}

GBytes *kiln_digest_to_reply(const kiln_digest *digest)
{
    const size_t cells = digest->width * digest->height;
    return kiln_pack(g_variant_new(
        "(^ayuubbttttttttttddddttt@ad@ay)", digest->array, digest->form, digest->scalar,
        digest->is_2d, digest->before_run, digest->columns, digest->rows, digest->x.first,
        digest->x.count, digest->y.first, digest->y.count, digest->step, digest->width,
        digest->height, digest->channels, digest->lowest, digest->highest, digest->bin_width,
        digest->first_bin, digest->wrong, digest->unwritten, digest->not_finite,
        g_variant_new_fixed_array(G_VARIANT_TYPE_DOUBLE, digest->numbers, cells * digest->channels,
                                  sizeof(double)),
        g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, digest->flaws, cells, 1)));
}

static bool lies_within(kiln_stretch stretch, size_t total)
{
    return total <= KILN_MAX_SIZE * 16 && stretch.first <= total &&
           stretch.count <= total - stretch.first;
}

static bool is_sound(const kiln_digest *digest)
{
    const bool has_its_channels =
        digest->form == KILN_DIGEST_PICTURE
            ? digest->channels == 1 || digest->channels == 3 || digest->channels == 4
            : digest->channels == 2 && digest->height == 1;
    const bool has_its_bins =
        digest->form != KILN_DIGEST_HISTOGRAM ||
        (isnormal(digest->bin_width) && digest->bin_width > 0 && isfinite(digest->first_bin));
    return has_its_channels && has_its_bins && digest->step > 0 && digest->step <= KILN_MAX_SIZE &&
           MAX(digest->width, digest->height) <= KILN_MAX_DIGEST_SIDE &&
           lies_within(digest->x, digest->columns) && lies_within(digest->y, digest->rows);
}

/* NULL unless the list has exactly `count` items. */
static void *copy_items(GVariant *list, size_t count, size_t size)
{
    gsize found = 0;
    const void *items = g_variant_get_fixed_array(list, &found, size);
    if (found != count)
        return NULL;
    return count ? g_memdup2(items, count * size) : g_malloc0(size);
}

kiln_digest *kiln_digest_from_reply(const void *reply, size_t length)
{
    g_autoptr(GVariant) whole = kiln_unpack(REPLY_TYPE, reply, length);
    g_autoptr(kiln_digest) digest = g_new0(kiln_digest, 1);
    g_autoptr(GVariant) numbers = NULL;
    g_autoptr(GVariant) flaws = NULL;
    guint32 form = 0, scalar = 0;
    gboolean is_2d = FALSE, before_run = FALSE;
    g_variant_get(whole, "(^ayuubbttttttttttddddttt@ad@ay)", &digest->array, &form, &scalar, &is_2d,
                  &before_run, &digest->columns, &digest->rows, &digest->x.first, &digest->x.count,
                  &digest->y.first, &digest->y.count, &digest->step, &digest->width,
                  &digest->height, &digest->channels, &digest->lowest, &digest->highest,
                  &digest->bin_width, &digest->first_bin, &digest->wrong, &digest->unwritten,
                  &digest->not_finite, &numbers, &flaws);
    if (form == KILN_DIGEST_ANY || form > KILN_DIGEST_PICTURE || scalar >= KILN_SCALAR_COUNT)
        return NULL;
    digest->form = (kiln_digest_form)form;
    digest->scalar = (kiln_scalar)scalar;
    digest->is_2d = is_2d;
    digest->before_run = before_run;
    if (!is_sound(digest))
        return NULL;
    const size_t cells = digest->width * digest->height;
    digest->numbers = copy_items(numbers, cells * digest->channels, sizeof(double));
    digest->flaws = copy_items(flaws, cells, 1);
    return digest->numbers && digest->flaws ? g_steal_pointer(&digest) : NULL;
}
