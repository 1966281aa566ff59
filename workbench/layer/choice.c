#include "workbench/layer/choice.h"

#include "workbench/layer/books.h"

#include <string.h>

enum {
    EAGER_SHOTS = 2, /* of a kernel's first shapes; a later one must first become typical */
    MOST_SHOTS = 8,
    PRECAUTIONS = 16, /* a kernel's first launches */
};

static const uint64_t short_ns = 100000;

/* A new one takes the place of the rarest. */
static size_t find_shape(kiln_ledger_kernel *kernel, const kiln_launch_choice *launch)
{
    size_t rarest = 0;
    for (size_t i = 0; i < KILN_LEDGER_SHAPES; i++) {
        const kiln_ledger_shape *shape = &kernel->shapes[i];
        if (memcmp(shape->global, launch->global, sizeof shape->global) == 0 &&
            memcmp(shape->local, launch->local, sizeof shape->local) == 0)
            return i;
        rarest = shape->launches < kernel->shapes[rarest].launches ? i : rarest;
    }
    kiln_ledger_shape *shape = &kernel->shapes[rarest];
    *shape = (kiln_ledger_shape){.launches = 0};
    memcpy(shape->global, launch->global, sizeof shape->global);
    memcpy(shape->local, launch->local, sizeof shape->local);
    return rarest;
}

static bool is_wanted_name(const kiln_ledger *ledger, const char *name)
{
    for (size_t i = 0; i < ledger->wanted_name_count; i++)
        if (strcmp(ledger->wanted_names[i], name) == 0)
            return true;
    return ledger->wanted_name_count == 0;
}

static bool is_wanted_number(const kiln_ledger *ledger, size_t number)
{
    for (size_t i = 0; i < ledger->wanted_launch_count; i++)
        if (ledger->wanted_launches[i] == number)
            return true;
    return false;
}

static bool is_candidate(kiln_ledger_kernel *kernel, kiln_ledger_shape *shape)
{
    if (shape->was_tried || kernel->shots == MOST_SHOTS ||
        (kernel->shots >= EAGER_SHOTS &&
         (shape->launches < 2 || kiln_ledger_typical(kernel) != shape)))
        return false;
    kernel->shots++;
    return shape->was_tried = true;
}

static bool choose(const kiln_ledger *ledger, kiln_ledger_kernel *kernel,
                   kiln_launch_choice *launch)
{
    if (!is_wanted_name(ledger, kernel->name) || launch->is_empty)
        return false;
    if (is_wanted_number(ledger, launch->number))
        launch->purpose = KILN_SHOT_ASKED;
    else if (ledger->wanted_launch_count == 0 &&
             is_candidate(kernel, &kernel->shapes[launch->shape]))
        launch->purpose = KILN_SHOT_CANDIDATE;
    else
        launch->purpose = KILN_SHOT_PRECAUTION;
    return launch->purpose != KILN_SHOT_PRECAUTION ||
           (kernel->launches <= PRECAUTIONS && ledger->precautions_left > 0 && !kernel->obstacle);
}

/* At random, since launches often come in cycles. */
static size_t weigh(kiln_ledger_kernel *kernel, const kiln_ledger_shape *shape)
{
    if (shape->launches <= KILN_LEDGER_ALL_TIMED || shape->total_ns > shape->launches * short_ns)
        return 1;
    kernel->is_sampled = true;
    return kiln_scramble(kernel->launches) % KILN_LEDGER_STRIDE == 0 ? KILN_LEDGER_STRIDE : 0;
}

void kiln_choice_count(kiln_launch_choice *launch)
{
    kiln_ledger *ledger = kiln_books_lock();
    if (!ledger)
        return;
    if (launch->kernel == KILN_NO_KERNEL) {
        ledger->unlisted_launches++;
    } else {
        kiln_ledger_kernel *kernel = &ledger->kernels[launch->kernel];
        kernel->launches++;
        launch->number = ++ledger->kernels[kernel->first].named_launches;
        launch->shape = find_shape(kernel, launch);
        kernel->shapes[launch->shape].launches++;
        launch->is_shot = choose(ledger, kernel, launch);
        launch->weight = launch->is_shot ? 1 : weigh(kernel, &kernel->shapes[launch->shape]);
    }
    kiln_books_unlock();
}

void kiln_choice_withdraw(const kiln_launch_choice *launch)
{
    kiln_ledger *ledger = kiln_books_lock();
    if (!ledger)
        return;
    if (launch->kernel == KILN_NO_KERNEL) {
        ledger->unlisted_launches--;
        kiln_books_unlock();
        return;
    }
    kiln_ledger_kernel *kernel = &ledger->kernels[launch->kernel];
    kiln_ledger_shape *shape = &kernel->shapes[launch->shape];
    kernel->launches--;
    ledger->kernels[kernel->first].named_launches--;
    shape->launches -= shape->launches > 0;
    if (launch->is_shot && launch->purpose == KILN_SHOT_CANDIDATE) {
        shape->was_tried = false;
        kernel->shots--;
    }
    kiln_books_unlock();
}

void kiln_choice_give_up(const kiln_launch_choice *launch, kiln_obstacle obstacle)
{
    kiln_ledger *ledger = launch->purpose == KILN_SHOT_PRECAUTION ? NULL : kiln_books_lock();
    if (ledger) {
        ledger->kernels[launch->kernel].obstacle = obstacle;
        ledger->kernels[launch->kernel].shapes[launch->shape].was_tried =
            false; /* the next may do */
        kiln_books_unlock();
    }
}
