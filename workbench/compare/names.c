#include "workbench/compare/names.h"

#include "workbench/policy/guesses.h"

typedef struct {
    const kiln_result *results[2]; /* the leader's, then the follower's */
    GPtrArray *left[2];            /* of the arguments that have no partner yet */
    kiln_names names;
} matching;

/* Arguments are paired in order among those of one class. 0 is none. */
typedef size_t class_fn(const kiln_result *result, const kiln_argument *argument);

static bool is_array(const kiln_argument *argument)
{
    return kiln_argument_is_buffer(argument) || argument->kind == KILN_PARAMETER_IMAGE;
}

GPtrArray *kiln_list_pairable(const kiln_result *result)
{
    GPtrArray *list = g_ptr_array_new();
    for (size_t i = 0; i < result->argument_count; i++)
        if (result->arguments[i].kind != KILN_PARAMETER_LOCAL &&
            !kiln_argument_is_field(&result->arguments[i]))
            g_ptr_array_add(list, (void *)&result->arguments[i]);
    return list;
}

static void join(matching *self, guint leader_at, guint follower_at)
{
    const kiln_argument *leader = g_ptr_array_steal_index(self->left[0], leader_at);
    const kiln_argument *follower = g_ptr_array_steal_index(self->left[1], follower_at);
    kiln_names *names = &self->names;
    if (g_str_equal(leader->name, follower->name))
        return;
    g_hash_table_insert(names->for_leader, g_strdup(follower->name), g_strdup(leader->name));
    g_hash_table_insert(names->for_follower, g_strdup((is_array(leader) ? follower : leader)->name),
                        g_strdup((is_array(leader) ? leader : follower)->name));
    g_string_append_printf(names->guessed, "%s%s is %s", names->guessed->len ? ", " : "",
                           follower->name, leader->name);
}

static void pair_by_name(matching *self, int (*compare)(const char *, const char *))
{
    for (guint i = self->left[0]->len; i-- > 0;) {
        const kiln_argument *leader = self->left[0]->pdata[i];
        for (guint k = 0; k < self->left[1]->len; k++) {
            const kiln_argument *follower = self->left[1]->pdata[k];
            if (is_array(leader) == is_array(follower) &&
                compare(leader->name, follower->name) == 0) {
                join(self, i, k);
                break;
            }
        }
    }
}

static size_t array_class(G_GNUC_UNUSED const kiln_result *result, const kiln_argument *argument)
{
    kiln_type type = {.scalar = KILN_UCHAR}; /* a struct's */
    kiln_type_parse(argument->type, &type);
    return is_array(argument) ? 1 + 2 * type.scalar + (argument->kind == KILN_PARAMETER_IMAGE) : 0;
}

static size_t strict_class(const kiln_result *result, const kiln_argument *argument)
{
    if (is_array(argument))
        return 8 * array_class(result, argument) + kiln_result_only_reads(result, argument->name);
    return argument->kind == KILN_PARAMETER_SAMPLER ? 1 : kiln_argument_is_real(argument) ? 2 : 3;
}

/* How many of that side's are in the class. `first` gets the place of the first. */
static size_t count_class(const matching *self, size_t side, class_fn *class_of, size_t wanted,
                          guint *first)
{
    size_t count = 0;
    for (guint i = self->left[side]->len; wanted && i-- > 0;) {
        if (class_of(self->results[side], self->left[side]->pdata[i]) == wanted) {
            *first = i;
            count++;
        }
    }
    return count;
}

/* One side's table that is only read is not the other's workspace. */
static bool conflict(const matching *self, const guint at[2])
{
    for (size_t i = 0; i < 2; i++)
        if (self->results[i]->status == KILN_BUILT &&
            !((const kiln_argument *)self->left[i]->pdata[at[i]])->value &&
            kiln_result_only_reads(
                self->results[1 - i],
                ((const kiln_argument *)self->left[1 - i]->pdata[at[1 - i]])->name))
            return true;
    return false;
}

static void pair_in_order(matching *self, class_fn *class_of, bool needs_as_many)
{
    for (guint i = 0; i < self->left[0]->len;) {
        const size_t wanted = class_of(self->results[0], self->left[0]->pdata[i]);
        guint at[2] = {0};
        const size_t leaders = count_class(self, 0, class_of, wanted, &at[0]);
        const size_t followers = count_class(self, 1, class_of, wanted, &at[1]);
        at[0] = i;
        if (followers > 0 && (leaders == followers || !needs_as_many) && !conflict(self, at))
            join(self, at[0], at[1]);
        else
            i++;
    }
}

kiln_names kiln_names_pair(const kiln_result *leader, const kiln_result *follower)
{
    g_autoptr(GPtrArray) leaders = kiln_list_pairable(leader);
    g_autoptr(GPtrArray) followers = kiln_list_pairable(follower);
    matching self = {{leader, follower},
                     {leaders, followers},
                     {g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                      g_string_new(NULL)}};
    pair_by_name(&self, strcmp);
    pair_by_name(&self, g_ascii_strcasecmp);
    pair_in_order(&self, strict_class, true);
    pair_in_order(&self, array_class, false);
    return self.names;
}

GHashTable *kiln_names_for_clashes(const kiln_result *leader, const kiln_result *follower)
{
    g_auto(kiln_names) names = kiln_names_pair(leader, follower);
    g_autoptr(GPtrArray) arguments = kiln_list_pairable(follower);
    GHashTable *others = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; i < arguments->len; i++) {
        const kiln_argument *own = arguments->pdata[i];
        const kiln_argument *namesake = kiln_result_argument(leader, own->name);
        const char *partner = g_hash_table_lookup(names.for_leader, own->name);
        if (namesake && namesake->kind != KILN_PARAMETER_LOCAL &&
            is_array(namesake) != is_array(own))
            g_hash_table_insert(others, g_strdup(own->name),
                                partner ? g_strdup(partner) : g_strconcat(own->name, "_own", NULL));
    }
    return others;
}

void kiln_names_clear(kiln_names *names)
{
    if (!names->guessed)
        return;
    g_hash_table_unref(names->for_leader);
    g_hash_table_unref(names->for_follower);
    g_string_free(g_steal_pointer(&names->guessed), TRUE);
}
