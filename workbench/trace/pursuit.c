#include "workbench/trace/pursuit.h"

#include "base/size.h"

/* In instructions. */
enum {
    BRIEF_EFFORT = 1000000,    /* for other writers, once one is found */
    SEARCH_EFFORT = 12000000,  /* for the first */
    CONTEXT_EFFORT = 16000000, /* for kernels whose output a later one needs */
    LIKELY_ITEM_EFFORT = 100,
    LIKELY_LAUNCHES = 4, /* no effort: how many are still to come, with "until" */
};

static const kiln_plan *plan_of(const kiln_pursuit *self)
{
    return self->simulation->execution->plan;
}

static bool is_asked_kernel(const kiln_pursuit *self)
{
    return self->simulation->step == self->quarry.step &&
           self->simulation->launch == self->quarry.launch;
}

bool kiln_pursuit_wants_launch(kiln_pursuit *self, size_t launch)
{
    const size_t spent = self->simulation->spent, last = spent - self->launch_began_at;
    self->launch_began_at = spent;
    if (!self->quarry.array && launch > self->quarry.launch)
        return false;
    return launch == 0 || (!self->left_undone && spent + last < KILN_MOST_SIMULATED);
}

void kiln_pursuit_begin_kernel(kiln_pursuit *self)
{
    const kiln_simulation *run = self->simulation;
    self->began_at = run->spent;
    self->groups_run = 0;
    self->is_found = false;
    if ((self->has_guess = is_asked_kernel(self)))
        memcpy(self->guess, self->quarry.place, sizeof self->guess);
    if (!kiln_quarry_may_be_written(&self->quarry, run->step, run->launch))
        return;
    self->has_guess = kiln_quarry_guess(&self->quarry, run, self->guess);
    size_t group[3];
    for (size_t d = 0; d < 3; d++)
        group[d] = self->guess[d] / run->kernel.local[d];
    self->hunt = kiln_hunt_new(run->groups, self->quarry.index, self->has_guess ? group : NULL);
}

static size_t launches_to_come(const kiln_pursuit *self)
{
    const kiln_plan *plan = plan_of(self);
    const size_t last = self->quarry.array ? plan->launches - 1 : self->quarry.launch;
    return MIN(last - self->simulation->launch, plan->until ? LIKELY_LAUNCHES : SIZE_MAX);
}

static bool feeds_later_step(const kiln_pursuit *self)
{
    const kiln_plan *plan = plan_of(self);
    const kiln_simulation *run = self->simulation;
    for (const kiln_step *step = run->step + 1; step < plan->steps + plan->step_count; step++)
        if (step == self->quarry.step ||
            kiln_quarry_may_be_written(&self->quarry, step, run->launch))
            return true;
    return false;
}

/* Whether something needs the whole of this kernel, and can be reached in time. */
static bool is_worth_finishing(const kiln_pursuit *self, size_t each)
{
    const kiln_simulation *run = self->simulation;
    const size_t groups = kiln_shape_volume(run->groups);
    const size_t rest = kiln_size_times(each, groups - self->groups_run);
    if (feeds_later_step(self))
        return kiln_size_plus(run->spent, rest) < CONTEXT_EFFORT;
    const size_t launch = kiln_size_plus(run->spent - self->launch_began_at, rest);
    return launches_to_come(self) > 0 && !self->left_undone &&
           kiln_size_plus(self->launch_began_at, kiln_size_times(launch, launches_to_come(self))) <
               CONTEXT_EFFORT;
}

/* In a small range the work-groups before it run first, so that a race between them shows. */
static bool choose_for_item(kiln_pursuit *self, size_t each, size_t group[3])
{
    const kiln_simulation *run = self->simulation;
    for (size_t d = 0; d < 3; d++)
        group[d] = self->guess[d] / run->kernel.local[d];
    const size_t own = kiln_place_number(group, run->groups);
    const size_t likely = each ? each : LIKELY_ITEM_EFFORT * kiln_shape_volume(run->kernel.local);
    if (self->groups_run < own && kiln_size_times(own, likely) < BRIEF_EFFORT)
        kiln_number_place(self->groups_run, run->groups, group);
    return !self->is_found;
}

static bool choose(kiln_pursuit *self, size_t group[3])
{
    const kiln_simulation *run = self->simulation;
    const size_t here = run->spent - self->began_at, each = here / MAX(self->groups_run, 1);
    if (run->spent >= run->limit || self->groups_run == kiln_shape_volume(run->groups))
        return false;
    if (is_asked_kernel(self))
        return choose_for_item(self, each, group);
    if (self->hunt)
        return (here + each < (self->is_found ? BRIEF_EFFORT : SEARCH_EFFORT) ||
                is_worth_finishing(self, each)) &&
               kiln_hunt_next(self->hunt, group);
    kiln_number_place(self->groups_run, run->groups, group);
    return is_worth_finishing(self, each);
}

bool kiln_pursuit_choose(kiln_pursuit *self, size_t group[3])
{
    const bool goes_on = choose(self, group);
    self->groups_run += goes_on;
    return goes_on;
}

void kiln_pursuit_end_kernel(kiln_pursuit *self)
{
    const kiln_simulation *run = self->simulation;
    const size_t groups = kiln_shape_volume(run->groups);
    if (self->hunt) {
        self->searched += self->groups_run;
        self->searchable += groups;
    }
    if (!self->left_undone && (self->groups_run < groups || run->spent >= run->limit)) {
        self->left_undone = run->step;
        self->undone_launch = run->launch;
    }
    g_clear_pointer(&self->hunt, kiln_hunt_free);
}

size_t kiln_pursuit_guessed_item(const kiln_pursuit *self)
{
    const kiln_simulation *run = self->simulation;
    size_t within[3];
    for (size_t d = 0; d < 3; d++) {
        if (!self->has_guess || self->guess[d] / run->kernel.local[d] != run->batch.group[d])
            return SIZE_MAX;
        within[d] = self->guess[d] % run->kernel.local[d];
    }
    return kiln_place_number(within, run->group_size);
}
