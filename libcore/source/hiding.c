#include "source/hiding.h"

#include "base/error.h"
#include "model/abilities.h"
#include "source/name_list.h"

#include <string.h>

enum {
    MOST_FOLLOWED = 256, /* definitions, in one search */
    MOST_SAID = 6,
};

typedef struct {
    const kiln_survey *survey;
    kiln_hiding found;
    const char *followed; /* a name list */
    size_t steps;
} search;

static bool follow_definitions(search *self, kiln_token name, unsigned roles, bool are_counted);

static search new_search(const kiln_survey *survey)
{
    return (search){survey, {.open = "", .lacking = "", .only_device_helps = true}, "", 0};
}

/* The outermost around it that is not taken; 0 when that is a file which nothing includes. */
static size_t barrier_of(const kiln_survey *survey, size_t branch)
{
    const kiln_branch *all = survey->branches;
    while (all[branch].parent != branch && !all[all[branch].parent].taken)
        branch = all[branch].parent;
    return all[branch].word.text ? branch : 0;
}

/* A branch that was never tried lost to an earlier one. */
static size_t decider_of(const kiln_survey *survey, size_t branch)
{
    const kiln_branch *all = survey->branches;
    size_t at = branch;
    while (at > all[branch].head && !(all[at].head == all[branch].head && all[at].tried))
        at--;
    return at;
}

/* These three are true when only another device would help. */
static bool follow_name(search *self, kiln_token name)
{
    kiln_pool *pool = self->survey->pool;
    if (self->survey->source->predefined && kiln_is_ability_name(name.text, name.length)) {
        kiln_name_list_add(pool, &self->found.lacking, name);
        return true;
    }
    if (kiln_token_starts_with(name, "__") || kiln_survey_find(self->survey, name, KILN_ROLE_MACRO))
        return false;
    const char *outer = self->followed;
    kiln_name_list_add(pool, &self->followed, name);
    const bool barred =
        self->followed != outer && follow_definitions(self, name, KILN_ROLE_MACRO, false);
    self->followed = outer;
    if (!barred)
        kiln_name_list_add(pool, &self->found.open, name);
    return barred;
}

static bool follow_condition(search *self, size_t branch, bool is_counted)
{
    const char *open = self->survey->branches[decider_of(self->survey, branch)].open;
    bool barred = *open;
    for (kiln_token name; kiln_name_list_next(&open, &name);)
        barred = follow_name(self, name) && barred;
    if (is_counted && branch != self->found.latest) {
        self->found.first = self->found.count++ ? self->found.first : branch;
        self->found.latest = branch;
    }
    return barred;
}

static bool follow_definitions(search *self, kiln_token name, unsigned roles, bool are_counted)
{
    const kiln_mentions all = kiln_survey_mentions(self->survey, name);
    bool any = false, barred = true;
    for (const kiln_mention *at = all.items; at && at < all.items + all.count; at++) {
        const bool hidden = at->role & roles && !self->survey->branches[at->branch].taken;
        const size_t barrier = hidden ? barrier_of(self->survey, at->branch) : 0;
        if (barrier && self->steps++ < MOST_FOLLOWED) {
            barred = follow_condition(self, barrier, are_counted) && barred;
            any = true;
        }
    }
    return any && barred;
}

kiln_hiding kiln_hiding_of_name(const kiln_survey *survey, kiln_token name, unsigned roles)
{
    search self = new_search(survey);
    self.found.only_device_helps = follow_definitions(&self, name, roles, true);
    return self.found;
}

kiln_hiding kiln_hiding_before(const kiln_survey *survey, size_t branch)
{
    search self = new_search(survey);
    const kiln_branch *all = survey->branches;
    for (size_t at = all[branch].head; all[branch].word.text && at <= branch; at++)
        if (all[at].head == all[branch].head && !kiln_token_is(all[at].word, "else"))
            self.found.only_device_helps &= follow_condition(&self, at, true);
    self.found.only_device_helps &= self.found.count > 0;
    return self.found;
}

/* On one line, and without comments. */
static const char *quote(const kiln_survey *survey, size_t branch)
{
    const kiln_token word = survey->branches[branch].word;
    char text[2 * sizeof(kiln_label)] = "#";
    kiln_lexer lexer = {word.text, .in_directive = true};
    for (size_t length = 1; lexer.in_directive && length < sizeof text;) {
        const char *end = lexer.at;
        const kiln_token token = kiln_lexer_next(&lexer);
        length +=
            kiln_print(text + length, sizeof text - length, "%s%.*s",
                       token.length && token.text > end ? " " : "", (int)token.length, token.text);
    }
    for (char *end = strchr(text, '\0'); lexer.in_directive && (unsigned char)end[-1] > 0x7F;)
        *--end = '\0'; /* it may be part of a character */
    const kiln_diagnostic place = kiln_survey_place(survey, branch, word);
    const bool in_main = survey->branches[branch].file == 0;
    return kiln_pool_print(survey->pool, "“%s%s” (%s%sline %zu)", text,
                           lexer.in_directive ? "…" : "", in_main ? "" : kiln_base_name(place.file),
                           in_main ? "" : ", ", place.line);
}

const char *kiln_branch_say(const kiln_survey *survey, size_t branch)
{
    const kiln_branch *self = &survey->branches[branch];
    if (kiln_token_is(self->word, "else"))
        return kiln_pool_print(
            survey->pool, "the #else of %s",
            quote(survey, self->tried ? self->head : decider_of(survey, branch)));
    if (self->tried || self->head == branch)
        return quote(survey, branch);
    return kiln_pool_print(survey->pool, "an #elif after %s",
                           quote(survey, decider_of(survey, branch)));
}

void kiln_hiding_advise(const kiln_survey *survey, const kiln_hiding *hiding, kiln_error *error)
{
    if (*hiding->lacking)
        kiln_error_append(error, " The device does not have %s.",
                          kiln_name_list_say(survey->pool, hiding->lacking, "or", MOST_SAID));
    if (*hiding->open)
        kiln_error_append(error, " No -D gives %s.",
                          kiln_name_list_say(survey->pool, hiding->open, "or", MOST_SAID));
    if (error && hiding->only_device_helps)
        error->status = KILN_UNSUPPORTED;
}

static size_t hider_of(const kiln_survey *survey, const kiln_mention *kernel, bool is_absent)
{
    const kiln_branch *branch = &survey->branches[kernel->branch];
    if (!branch->taken)
        return barrier_of(survey, kernel->branch);
    return is_absent && branch->word.text ? kernel->branch : 0;
}

bool kiln_hidden_kernels_explain(const kiln_survey *survey, const char *name, bool is_absent,
                                 kiln_error *error)
{
    search self = new_search(survey);
    size_t count = 0;
    for (size_t i = 0; i < survey->mention_count; i++) {
        const kiln_mention *at = &survey->mentions[i];
        const bool wanted =
            at->role == KILN_ROLE_KERNEL && (!name || kiln_token_is(at->name, name));
        const size_t hider = wanted ? hider_of(survey, at, is_absent) : 0;
        if (!hider || count == MOST_FOLLOWED)
            continue;
        if (count++ < MOST_SAID / 2)
            kiln_error_append(error, " The kernel %.*s is hidden by %s.", (int)at->name.length,
                              at->name.text, kiln_branch_say(survey, hider));
        self.found.only_device_helps &= follow_condition(&self, hider, true);
    }
    if (count > MOST_SAID / 2)
        kiln_error_append(error, " In all, %zu are hidden.", count);
    if (count > 0)
        kiln_hiding_advise(survey, &self.found, error);
    return count > 0;
}
