#include "plan/range.h"

#include "base/error.h"
#include "base/size.h"
#include "plan/guess.h"
#include "source/launch_rules.h"

#include <string.h>

static kiln_key key_for(const kiln_step *step, kiln_key key)
{
    if (!step->is_reference)
        return key;
    return key == KILN_KEY_GLOBAL ? KILN_KEY_AGAINST_GLOBAL : KILN_KEY_AGAINST_LOCAL;
}

static bool resolve_once(kiln_draft_step *self, kiln_key key, kiln_resolution *resolution,
                         bool (*resolve)(kiln_draft_step *, const char *, kiln_error *),
                         kiln_error *error)
{
    kiln_step *step = self->step;
    if (*resolution == KILN_RESOLVED)
        return true;
    key = key_for(step, key);
    const bool circular = *resolution == KILN_RESOLVING;
    const size_t varying_uses = self->draft->varying_uses;
    *resolution = KILN_RESOLVING;
    if (circular ? kiln_refuse(error, "Its formula depends on itself.")
                 : resolve(self, kiln_step_setting(step, key, NULL), error)) {
        *resolution = KILN_RESOLVED;
        step->range_varies |= self->draft->varying_uses > varying_uses;
        return true;
    }
    kiln_blame(error, key, NULL);
    return false;
}

static bool is_hinted(const kiln_step *step)
{
    const size_t *wanted = step->group_hint.wanted;
    return !step->declared && (wanted[0] || wanted[1] || wanted[2]) &&
           !step->kernel->summary.required_work_group[0] &&
           !kiln_step_setting(step, key_for(step, KILN_KEY_LOCAL), NULL);
}

/* Such a reference gives partial results for each work-group, so it needs the kernel's. */
static bool follows_kernel(const kiln_step *step)
{
    const kiln_step *main = step->plan->main;
    return step->is_reference && step->needs_local && !is_hinted(step) &&
           step->plan->step_count == 1 && step->dimensions == main->dimensions &&
           main->range.local[0] && !step->plan->keeps_old_guesses &&
           !step->kernel->summary.required_work_group[0] &&
           !kiln_step_setting(step, KILN_KEY_AGAINST_LOCAL, NULL);
}

static bool round_up(kiln_draft_step *self, kiln_error *error)
{
    kiln_step *step = self->step;
    step->rounds_up = true;
    if (!kiln_draft_local(self, error))
        return false;
    for (size_t d = 0; d < kiln_size_min(step->dimensions, kiln_shape_rank(step->range.local)); d++)
        step->range.global[d] = kiln_size_round_up(step->range.global[d], step->range.local[d]);
    return true;
}

static bool resolve_global(kiln_draft_step *self, const char *text, kiln_error *error)
{
    kiln_step *step = self->step;
    static const char *const reasons[] = {
        [1] = "one work-item for each element",
        [2] = "the kernel asks for its place in two dimensions",
        [3] = "the kernel asks for its place in three dimensions",
    };
    size_t *global = step->range.global;
    step->global_shape = text             ? text
                         : step->declared ? step->declared->global
                                          : kiln_guess_shape(self->draft, step->dimensions);
    if (text)
        return kiln_draft_shape(self->draft, step, text, global, error);
    /* A default step checks its indices, so its range may be rounded up to any work-group. */
    if (step->declared)
        return kiln_draft_local(self, error) &&
               kiln_draft_shape(self->draft, step, step->global_shape, global, error) &&
               round_up(self, error);
    memcpy(global, step->plan->extent, step->dimensions * sizeof *global);
    if (((is_hinted(step) && !step->plan->keeps_old_guesses) || follows_kernel(step)) &&
        !round_up(self, error))
        return false;
    const bool is_exact =
        memcmp(global, step->plan->extent, step->dimensions * sizeof *global) == 0;
    kiln_draft_guess(
        self->draft, key_for(step, KILN_KEY_GLOBAL), NULL, kiln_format_sizes(global).text,
        is_exact ? reasons[step->dimensions] : "the size, rounded up to whole work-groups");
    return true;
}

/* `wanted` has zeros where any size will do. */
static void fit_local(const kiln_draft_step *self, const size_t wanted[3], bool must_divide,
                      size_t local[3])
{
    static const size_t usual[][3] = {[1] = {32}, [2] = {16, 16}, [3] = {4, 4, 4}};
    const kiln_step *step = self->step;
    for (size_t d = 0; d < 3; d++)
        local[d] = d >= step->dimensions ? 0
                   : wanted[d]           ? wanted[d]
                   : step->declared      ? 1
                                         : usual[step->dimensions][d];
    kiln_fit_work_group(step->kernel, step->plan->device, NULL, local);
    /* By halving, since trees and tiles often count on a power of two. */
    for (size_t d = 0; must_divide && d < step->dimensions; d++)
        while (step->range.global[d] % local[d] != 0)
            local[d] /= 2;
}

static void offer_local(kiln_draft_step *self, const size_t local[3], const char *reason)
{
    const kiln_step *step = self->step;
    if (step->plan->step_count > 1 ||
        memcmp(local, step->range.local, sizeof step->range.local) == 0)
        return;
    kiln_draft_second_guess(self->draft, key_for(step, KILN_KEY_LOCAL), NULL,
                            kiln_format_sizes(local).text, reason);
    if (kiln_step_setting(step, key_for(step, KILN_KEY_GLOBAL), NULL))
        return;
    size_t global[3] = {0};
    for (size_t d = 0; d < step->dimensions; d++)
        global[d] = kiln_size_round_up(step->plan->extent[d], local[d]);
    kiln_draft_second_guess(self->draft, key_for(step, KILN_KEY_GLOBAL), NULL,
                            kiln_format_sizes(global).text, "the size, in whole work-groups");
}

static void guess_local(kiln_draft_step *self)
{
    static const char *const reasons[] = {"a set work-group is needed, and this usual one fits",
                                          "the kernel's indices are written for it"};
    kiln_step *step = self->step;
    const bool must_divide = self->global == KILN_RESOLVED;
    if (step->declared) {
        fit_local(self, step->declared->local, must_divide, step->range.local);
        return;
    }
    size_t choices[2][3];
    fit_local(self, (size_t[3]){0}, must_divide || step->rounds_up, choices[0]);
    const bool follows = follows_kernel(step);
    fit_local(self, follows ? step->plan->main->range.local : step->group_hint.wanted,
              must_divide && !step->plan->keeps_old_guesses, choices[1]);
    const bool is_new = follows || (is_hinted(step) && !step->plan->keeps_old_guesses);
    memcpy(step->range.local, choices[is_new], sizeof step->range.local);
    kiln_draft_guess(self->draft, key_for(step, KILN_KEY_LOCAL), NULL,
                     kiln_format_sizes(step->range.local).text,
                     follows ? "as the kernel's own" : reasons[is_new]);
    if (follows || is_hinted(step))
        offer_local(self, choices[!is_new], reasons[!is_new]);
}

static bool resolve_local(kiln_draft_step *self, const char *text, kiln_error *error)
{
    kiln_step *step = self->step;
    const size_t *required = step->kernel->summary.required_work_group;
    if (text)
        return kiln_draft_shape(self->draft, step, text, step->range.local, error);
    if (required[0])
        memcpy(step->range.local, required, step->dimensions * sizeof *required);
    else if (step->declared || step->needs_local)
        guess_local(self);
    return true;
}

bool kiln_draft_global(kiln_draft_step *self, kiln_error *error)
{
    return resolve_once(self, KILN_KEY_GLOBAL, &self->global, resolve_global, error);
}

bool kiln_draft_local(kiln_draft_step *self, kiln_error *error)
{
    return resolve_once(self, KILN_KEY_LOCAL, &self->local, resolve_local, error);
}

static bool resolve_offset(kiln_draft_step *self, kiln_error *error)
{
    kiln_step *step = self->step;
    const char *text = kiln_step_setting(step, KILN_KEY_OFFSET, NULL);
    const size_t varying_uses = self->draft->varying_uses;
    if (!text ||
        kiln_scope_sizes(kiln_draft_scope(self->draft, step), text, 0,
                         step->is_reference ? 3 : step->dimensions, step->range.offset, error)) {
        step->range_varies |= self->draft->varying_uses > varying_uses;
        return true;
    }
    kiln_blame(error, KILN_KEY_OFFSET, NULL);
    return false;
}

bool kiln_draft_range(kiln_draft_step *self, kiln_error *error)
{
    kiln_step *step = self->step;
    if (!kiln_draft_global(self, error) || !kiln_draft_local(self, error) ||
        !resolve_offset(self, error))
        return false;
    /* A default range follows its work-group, so a suggestion need not divide the present one. */
    if ((!step->declared ||
         kiln_check_work_group(step->kernel, step->plan->device, step->range.local, error)) &&
        kiln_check_range(step->kernel, step->plan->device, &step->range, error))
        return true;
    /* A default that asks for more than the device has is not the user's mistake. */
    if (step->declared && !kiln_step_setting(step, KILN_KEY_LOCAL, NULL) &&
        !kiln_step_setting(step, KILN_KEY_GLOBAL, NULL))
        error->status = KILN_UNSUPPORTED;
    kiln_error_blame(error, kiln_key_describe(key_for(step, KILN_KEY_LOCAL))->word, NULL);
    return false;
}
