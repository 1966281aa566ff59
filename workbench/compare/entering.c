#include "workbench/compare/entering.h"

#include "plan/origin.h"
#include "workbench/compare/renaming.h"

static bool is_lone_file(const kiln_entrant *side)
{
    return side->is_bare && !kiln_origin_sample(side->experiment);
}

static bool names_kernel(const kiln_entrant *side)
{
    return kiln_experiment_text(side->experiment, KILN_KEY_KERNEL, NULL) ||
           (side->flags && kiln_experiment_text(side->flags, KILN_KEY_KERNEL, NULL));
}

/* `file` in place of the source of `other`; or NULL unless that has settings that it could use. */
static kiln_experiment *make_edit(const kiln_entrant *file, const kiln_entrant *other)
{
    const bool lends = kiln_origin_sample(other->experiment)
                           ? !names_kernel(file)
                           : !other->is_bare || (names_kernel(other) && !names_kernel(file));
    return lends && is_lone_file(file)
               ? kiln_experiment_with_flags(other->experiment, file->experiment)
               : NULL;
}

static void plan_side(kiln_pairing *self, kiln_side side, const kiln_experiment *own,
                      const kiln_experiment *flags)
{
    kiln_contest *contest = self->contest;
    kiln_experiment_free(contest->experiments[side]);
    contest->experiments[side] = kiln_experiment_with_flags(own, flags);
    kiln_contest_set_result(contest, side,
                            kiln_pairing_run(self, (kiln_task){.action = KILN_JOB_INSPECT},
                                             contest->experiments[side]));
}

/* Plans a side for the first time, after the other if it may be an edit of that. Gives what it is
 * without its flags. */
static kiln_experiment *choose_reading(kiln_pairing *self, const kiln_entrants *entrants,
                                       kiln_side side)
{
    const kiln_entrant *own = &entrants->sides[side];
    const kiln_entrant *other = &entrants->sides[!side];
    kiln_result **plans = self->contest->results;
    g_autoptr(kiln_experiment) edit =
        plans[!side] && self->allowed & KILN_READS_AS_EDIT ? make_edit(own, other) : NULL;
    if (edit && other->flags && kiln_experiment_text(other->flags, KILN_KEY_VARIANT, NULL))
        kiln_experiment_put(edit, KILN_KEY_VARIANT, NULL, plans[!side]->variant, NULL);
    if (edit)
        plan_side(self, side, edit, own->flags);
    if (edit && plans[side]->status == KILN_BUILT &&
        g_str_equal(plans[side]->kernel, plans[!side]->kernel)) {
        self->used |= KILN_READS_AS_EDIT;
        kiln_contest_add_note(self->contest,
                              "%s has the %s side's kernels, so it runs with its settings.",
                              own->label, kiln_side_name(!side));
        return g_steal_pointer(&edit);
    }
    plan_side(self, side, own->experiment, own->flags);
    return kiln_must(kiln_experiment_copy(own->experiment));
}

static bool has_name(const kiln_result *plan, const char *name, GHashTable *names)
{
    g_autofree char *head = g_strndup(name, strcspn(name, "."));
    for (size_t i = 0; i < plan->argument_count; i++) {
        g_autofree char *own = kiln_rename_argument(plan->arguments[i].name, names);
        if (g_str_equal(own, head))
            return true;
    }
    const kiln_extras *extras = kiln_result_extras(plan);
    for (size_t i = 0; i < extras->parameter_count; i++)
        if (g_str_equal(extras->parameters[i].name, head))
            return true;
    return false;
}

/* A flag for an argument that only one side has is for that side. */
static void drop_foreign(const kiln_pairing *self, kiln_side side, kiln_experiment *flags)
{
    kiln_result *const *plans = self->contest->results;
    for (size_t i = flags->setting_count; i-- > 0;) {
        const kiln_key key = flags->settings[i].key;
        g_autofree char *name = g_strdup(flags->settings[i].name);
        if (kiln_setting_names_argument(&flags->settings[i]) &&
            !has_name(plans[side], name, kiln_pairing_names_for(self, side)) &&
            has_name(plans[!side], name, kiln_pairing_names_for(self, !side)))
            kiln_experiment_put(flags, key, name, NULL, NULL);
    }
}

static void bind_arrays(const kiln_extras *plan, GHashTable *names, kiln_experiment *experiment)
{
    for (size_t i = 0; i < plan->parameter_count; i++) {
        const kiln_parameter_facts *facts = &plan->parameters[i];
        const char *other = g_hash_table_lookup(names, facts->argument);
        if (other && g_str_equal(facts->name, facts->argument))
            kiln_experiment_put(experiment, KILN_KEY_BIND, facts->name, other, NULL);
    }
}

static void rename_side(kiln_pairing *self, kiln_side side, const kiln_experiment *own,
                        const kiln_experiment *flags)
{
    kiln_contest *contest = self->contest;
    GHashTable *names = kiln_pairing_names_for(self, side);
    g_autoptr(kiln_experiment) renamed = kiln_experiment_renamed(own, names);
    g_autoptr(kiln_experiment) own_flags = flags ? kiln_experiment_renamed(flags, names) : NULL;
    if (own_flags)
        drop_foreign(self, side, own_flags);
    kiln_experiment_free(contest->experiments[side]);
    contest->experiments[side] = kiln_experiment_with_flags(renamed, own_flags);
    if (side != self->leader)
        bind_arrays(kiln_result_extras(contest->results[side]), names, contest->experiments[side]);
    self->is_stale[side] = g_hash_table_size(names) || contest->results[side]->status != KILN_BUILT;
}

static void lend(kiln_pairing *self, kiln_side to, const kiln_key *keys, size_t count)
{
    kiln_experiment *const *sides = self->contest->experiments;
    for (size_t i = 0; i < count; i++) {
        const char *value = kiln_experiment_text(sides[!to], keys[i], NULL);
        if (value && !kiln_experiment_text(sides[to], keys[i], NULL))
            kiln_pairing_give(self, to, keys[i], NULL, value);
    }
}

/* An experiment says for itself how it is launched, and a sample what it swaps. */
static void share_settings(kiln_pairing *self, kiln_side to, const kiln_entrant *own)
{
    static const kiln_key always[] = {KILN_KEY_DEVICE, KILN_KEY_SEED,     KILN_KEY_INPUTS,
                                      KILN_KEY_COLD,   KILN_KEY_TRANSFER, KILN_KEY_REPEAT,
                                      KILN_KEY_RTOL,   KILN_KEY_ATOL,     KILN_KEY_UNORDERED};
    static const kiln_key launching[] = {KILN_KEY_TIMEOUT, KILN_KEY_LAUNCHES, KILN_KEY_UNTIL,
                                         KILN_KEY_RESET, KILN_KEY_SWAP};
    lend(self, to, always, G_N_ELEMENTS(always));
    if (own->is_bare)
        lend(self, to, launching, is_lone_file(own) ? G_N_ELEMENTS(launching) : 2);
}

static bool check_alike(kiln_pairing *self)
{
    static const kiln_key keys[] = {KILN_KEY_SEED, KILN_KEY_COLD};
    kiln_experiment *const *sides = self->contest->experiments;
    for (const kiln_key *key = keys; key < keys + G_N_ELEMENTS(keys); key++)
        if (kiln_experiment_size(sides[0], *key, 0) != kiln_experiment_size(sides[1], *key, 0))
            return kiln_pairing_refuse(
                self, *key, NULL,
                (const char *[]){kiln_experiment_text(sides[0], *key, NULL),
                                 kiln_experiment_text(sides[1], *key, NULL)});
    const char *ids[] = {self->contest->results[0]->device.id,
                         self->contest->results[1]->device.id};
    return g_str_equal(ids[0], ids[1]) || kiln_pairing_refuse(self, KILN_KEY_DEVICE, NULL, ids);
}

/* A setting that names the other side's argument is refused, but only once all are known. */
static bool has_arguments(const kiln_result *plan)
{
    return plan->status == KILN_BUILT || (plan->status == KILN_REFUSED && plan->argument_count > 0);
}

/* Settings go by name, so a name must not be an array on one side and a scalar on the other. */
static kiln_experiment *rename_clashes(kiln_pairing *self, const kiln_experiment *own,
                                       const kiln_experiment *flags)
{
    const kiln_side side = !self->leader;
    kiln_result *const *plans = self->contest->results;
    g_autoptr(GHashTable) others = kiln_names_for_clashes(plans[self->leader], plans[side]);
    kiln_experiment *renamed = kiln_experiment_renamed(own, others);
    GHashTableIter each;
    g_hash_table_iter_init(&each, others);
    for (void *name, *other; g_hash_table_iter_next(&each, &name, &other);)
        kiln_experiment_put(renamed, KILN_KEY_RENAME, name, other, NULL);
    if (g_hash_table_size(others) > 0)
        plan_side(self, side, renamed, flags);
    return renamed;
}

bool kiln_pairing_enter(kiln_pairing *self, const kiln_entrants *entrants)
{
    const kiln_entrant *sides = entrants->sides;
    const kiln_side first = is_lone_file(&sides[KILN_OLD]) && !is_lone_file(&sides[KILN_NEW]);
    g_autoptr(kiln_experiment) one = choose_reading(self, entrants, first);
    g_autoptr(kiln_experiment) other = choose_reading(self, entrants, !first);
    const kiln_experiment *own[] = {first == KILN_OLD ? one : other,
                                    first == KILN_OLD ? other : one};
    kiln_result *const *plans = self->contest->results;
    if (!has_arguments(plans[KILN_OLD]) || !has_arguments(plans[KILN_NEW]))
        return false;
    /* A sample's arrays cannot be renamed. */
    self->leader = kiln_origin_sample(own[KILN_NEW]) && !kiln_origin_sample(own[KILN_OLD])
                       ? KILN_NEW
                       : KILN_OLD;
    g_autoptr(kiln_experiment) follower =
        rename_clashes(self, own[!self->leader], sides[!self->leader].flags);
    own[!self->leader] = follower;
    self->names = kiln_names_pair(plans[self->leader], plans[!self->leader]);
    for (kiln_side side = KILN_OLD; side <= KILN_NEW; side++)
        rename_side(self, side, own[side], entrants->sides[side].flags);
    for (kiln_side side = KILN_OLD; side <= KILN_NEW; side++)
        share_settings(self, side, &entrants->sides[side]);
    return kiln_pairing_plan(self) && check_alike(self);
}
