#include "plan/moment.h"

#include "base/error.h"
#include "plan/range.h"
#include "plan/values.h"

bool kiln_draft_work_out(kiln_draft_step *owner, kiln_meaning meaning, kiln_error *error)
{
    if (meaning.kind == KILN_MEANS_SCALAR)
        return kiln_draft_scalar(owner, (size_t)(meaning.binding - owner->bindings), error);
    return (meaning.kind == KILN_MEANS_LOCAL || kiln_draft_global(owner, error)) &&
           (meaning.kind == KILN_MEANS_GLOBAL || kiln_draft_local(owner, error));
}

static bool resolve_step(kiln_draft_step *self, kiln_error *error)
{
    if (kiln_draft_range(self, error) && kiln_draft_values(self, error))
        return true;
    if (self->step->own)
        kiln_error_append(error, " This is in the step “%s”.", self->step->own->step_name);
    return false;
}

bool kiln_draft_numbers(kiln_draft *draft, kiln_error *error)
{
    bool ok = true;
    draft->knows_launch = true;
    for (size_t i = 0; ok && i < kiln_plan_all_steps(draft->plan); i++)
        ok = resolve_step(&draft->steps[i], error);
    draft->knows_launch = false;
    draft->plan->varies = draft->varying_uses > 0;
    return ok;
}

static bool refuse_file(const kiln_files *files, const char *path, kiln_type type, kiln_data *data,
                        kiln_error *error)
{
    (void)files, (void)path, (void)type, (void)data;
    return kiln_refuse(error, "A value that follows “launch” cannot come from a file too.");
}

static bool reopen_step(kiln_moment *self, kiln_step *step, kiln_draft_step *open)
{
    kiln_pool *pool = &self->plan.pool;
    const size_t count = kiln_step_all_bindings(step);
    const kiln_resolution range = step->range_varies ? KILN_PENDING : KILN_RESOLVED;
    *open = (kiln_draft_step){&self->draft,
                              step,
                              kiln_pool_copy(pool, step->bindings, count, sizeof *step->bindings),
                              kiln_pool_alloc(pool, count, sizeof *open->scalars),
                              range,
                              range};
    step->plan = &self->plan;
    step->bindings = open->bindings;
    for (size_t i = 0; !pool->exhausted && i < count; i++)
        open->scalars[i] = step->bindings[i].varies ? KILN_PENDING : KILN_RESOLVED;
    return !pool->exhausted;
}

static bool reopen(kiln_moment *self, const kiln_plan *plan)
{
    kiln_plan *copy = &self->plan;
    const size_t count = kiln_plan_all_steps(plan);
    kiln_step *steps = kiln_pool_copy(&copy->pool, plan->steps, count, sizeof *steps);
    self->draft.steps = kiln_pool_alloc(&copy->pool, count, sizeof *self->draft.steps);
    self->draft.arrays =
        kiln_pool_copy(&copy->pool, plan->arrays, kiln_plan_all_arrays(plan), sizeof *plan->arrays);
    if (copy->pool.exhausted)
        return false;
    copy->steps = steps;
    copy->main = &steps[plan->main - plan->steps];
    copy->reference = plan->reference ? &steps[plan->step_count] : NULL;
    copy->arrays = self->draft.arrays;
    for (size_t i = 0; i < count; i++)
        if (!reopen_step(self, &steps[i], &self->draft.steps[i]))
            return false;
    return true;
}

bool kiln_moment_make(kiln_moment *moment, const kiln_plan *plan, size_t launch, kiln_error *error)
{
    static const kiln_files no_files = {.load = refuse_file};
    plan = plan->original ? plan->original : plan;
    *moment =
        (kiln_moment){*plan, {&moment->plan, .files = &no_files, .work_out = kiln_draft_work_out}};
    kiln_plan *copy = &moment->plan;
    copy->pool = (kiln_pool){0};
    copy->launch = launch;
    copy->guesses = copy->second_guesses = NULL; /* or new ones would go into the plan's lists */
    copy->notes = NULL;
    copy->guess_count = copy->second_guess_count = copy->note_count = 0;
    if (!reopen(moment, plan))
        return kiln_fail_memory(error);
    if (!plan->varies || kiln_draft_numbers(&moment->draft, error))
        return true;
    kiln_error_append(error, " That is when launch is %zu.", launch);
    return false;
}

void kiln_moment_clear(kiln_moment *moment)
{
    kiln_pool_clear(&moment->plan.pool);
}
