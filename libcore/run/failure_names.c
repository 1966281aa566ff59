/* The names that a failed build really lacks. The compiler also reports each variable whose type is
 * missing, and a name that macros pasted together rather than the part that is at fault. */
#include "run/failure.h"

#include "base/bounds.h"
#include "base/error.h"
#include "model/result.h"
#include "source/hiding.h"
#include "source/name_list.h"

#include <string.h>

enum {
    MOST_SAID = 12,
    MOST_HIDDEN_EXPLAINED = 2,
};

typedef struct {
    const kiln_survey *survey;
    const char *missing;    /* a name list */
    const char *hidden;     /* likewise */
    kiln_token unexplained; /* the first that was pasted together from what all is there */
    const char *detour;     /* a sentence on how the first of those came into the code */
} findings;

static bool is_type(kiln_token name)
{
    while (name.length > 0 && kiln_is_digit(name.text[name.length - 1]))
        name.length--;
    return kiln_token_is_among(name,
                               "char uchar short ushort int uint long ulong half float double");
}

static bool may_be_pasted_macro(const kiln_survey *survey, kiln_token part)
{
    return part.text[0] != '_' && part.text[part.length - 1] != '_' && !is_type(part) &&
           !kiln_token_is_among(part, "vload vstore sat rte rtz rtp rtn") &&
           kiln_survey_find(survey, part, KILN_ROLE_ARGUMENT | KILN_ROLE_USE) &&
           !kiln_survey_find(survey, part, KILN_ROLES_DECLARING);
}

/* The longest that ends last. Its length is 0 when there is none. */
static kiln_token pasted_part(const kiln_survey *survey, kiln_token name)
{
    for (size_t end = name.length; end > 0; end--)
        for (size_t start = 0; start < end; start++) {
            const kiln_token part = {KILN_TOKEN_NAME, name.text + start, end - start};
            if (may_be_pasted_macro(survey, part))
                return part;
        }
    return (kiln_token){KILN_TOKEN_NAME, name.text, 0};
}

static const char *say_given_user(const kiln_survey *survey, kiln_token name)
{
    const size_t options = survey->source->file_count;
    const kiln_mentions all = kiln_survey_mentions(survey, name);
    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i].branch != options)
            continue;
        const kiln_diagnostic place = kiln_survey_place(survey, options, all.items[i].name);
        const char *user = all.items[i].name.text - (place.column - 1) + strlen("#define ");
        return kiln_pool_print(survey->pool, " The value given to %.*s uses %.*s.",
                               (int)kiln_name_length(user), user, (int)name.length, name.text);
    }
    return "";
}

static void add_name(findings *self, kiln_token name)
{
    const kiln_survey *survey = self->survey;
    if (name.length == 0 || name.length > KILN_MAX_NAME_LENGTH ||
        kiln_token_is_among(name, self->missing) || kiln_token_is_among(name, self->hidden) ||
        kiln_survey_find(survey, name, KILN_ROLES_DECLARING))
        return;
    if (is_type(name) && *self->missing && !kiln_is_digit(name.text[name.length - 1]))
        return; /* the compiler has lost its way */
    if (kiln_hiding_of_name(survey, name, KILN_ROLES_DEFINING).count > 0) {
        kiln_name_list_add(survey->pool, &self->hidden, name);
    } else if (kiln_survey_mentions(survey, name).count > 0) {
        kiln_name_list_add(survey->pool, &self->missing, name);
        self->detour = *self->detour ? self->detour : say_given_user(survey, name);
    } else {
        const kiln_token part = pasted_part(survey, name);
        if (part.length == 0 && self->unexplained.length == 0)
            self->unexplained = name;
        if (part.length > 0 && !*self->detour)
            self->detour =
                kiln_pool_print(survey->pool, " Macros paste %.*s together from %.*s.",
                                (int)name.length, name.text, (int)part.length, part.text);
        add_name(self, part);
    }
}

/* A macro that stands for more parameters, or for an attribute, leaves only a syntax error. */
static kiln_token name_in_the_way(const kiln_failure *failure)
{
    const kiln_diagnostic *first = failure->first;
    const char *at = kiln_failure_line(failure);
    at += strnlen(at, first->column - 1);
    const size_t length = strspn(at, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
    const bool suits =
        strcmp(first->text, "expected ')'") == 0 && length > 2 && length == kiln_name_length(at);
    const kiln_token name = {KILN_TOKEN_NAME, at, suits ? length : 0};
    const kiln_mention *use = kiln_survey_find(&failure->survey, name, KILN_ROLE_LOCAL);
    return use && !kiln_survey_find(&failure->survey, name, KILN_ROLES_DEFINING)
               ? name
               : kiln_token_of_name("");
}

static void say_missing(const kiln_failure *failure, const findings *found)
{
    const kiln_survey *survey = found->survey;
    const char *rest = found->missing;
    kiln_token name;
    if (!kiln_name_list_next(&rest, &name))
        return;
    const bool has_capital = strcspn(name.text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") < name.length;
    if (!*rest && !has_capital && strstr(failure->first->text, "did you mean"))
        return;
    const bool is_called = kiln_survey_find(survey, name, KILN_ROLE_CALL);
    kiln_error_append(
        failure->error, " Nothing defines %s. If %s, use -D %s%.*s%s or --header FILE.",
        kiln_name_list_say(survey->pool, found->missing, "or", MOST_SAID),
        *rest ? "the host program adds them" : "the host program adds it", is_called ? "'" : "",
        (int)name.length, name.text, is_called ? "(x)=…'" : "=…");
}

static void say_hidden(const kiln_failure *failure, const findings *found)
{
    const kiln_survey *survey = found->survey;
    const char *rest = found->hidden;
    size_t said = 0, previous = 0;
    for (kiln_token name; said < MOST_HIDDEN_EXPLAINED && kiln_name_list_next(&rest, &name);) {
        const kiln_hiding hiding = kiln_hiding_of_name(survey, name, KILN_ROLES_DEFINING);
        if (hiding.first == previous)
            continue;
        kiln_error_append(failure->error, " %.*s is defined only under %s", (int)name.length,
                          name.text, kiln_branch_say(survey, hiding.first));
        if (hiding.count == 2)
            kiln_error_append(failure->error, " or %s", kiln_branch_say(survey, hiding.latest));
        else if (hiding.count > 2)
            kiln_error_append(failure->error, " or %zu other conditions", hiding.count - 1);
        kiln_error_append(failure->error, ".");
        kiln_hiding_advise(survey, &hiding, failure->error);
        if (!*hiding.open && !*hiding.lacking)
            kiln_error_append(failure->error, " No -D gives %.*s.", (int)name.length, name.text);
        previous = hiding.first;
        said++;
    }
}

/* For a front end, which can look around the disk. */
static void publish(const kiln_failure *failure, const char *missing)
{
    kiln_pool *pool = kiln_result_pool(failure->result);
    kiln_extras *extras = kiln_result_edit_extras(failure->result);
    extras->missing_names = kiln_pool_string(pool, missing);
    for (size_t i = 0; i < failure->result->diagnostic_count; i++) {
        const char *text = failure->result->diagnostics[i].text;
        const char *end = strstr(text, "' file not found");
        if (end && end > text && *text == '\'')
            extras->missing_header = kiln_pool_text(pool, text + 1, (size_t)(end - text - 1));
    }
}

void kiln_failure_name_missing(const kiln_failure *self)
{
    findings found = {&self->survey, "", "", .detour = ""};
    const kiln_token obstacle = name_in_the_way(self);
    const bool is_hidden = kiln_hiding_of_name(found.survey, obstacle, KILN_ROLE_MACRO).count > 0;
    kiln_name_list_add(self->survey.pool, is_hidden ? &found.hidden : &found.missing, obstacle);
    for (size_t i = 0; i < self->result->diagnostic_count; i++) {
        const kiln_token name = kiln_diagnostic_unknown_name(&self->result->diagnostics[i]);
        if (!kiln_failure_is_optional(self, name))
            add_name(&found, name);
    }
    kiln_error_append(self->error, "%s", found.detour);
    if (found.unexplained.length > 0 && !*found.missing && !*found.hidden)
        kiln_error_append(self->error,
                          " Macros paste %.*s together. Check their values, or define it.",
                          (int)found.unexplained.length, found.unexplained.text);
    say_missing(self, &found);
    if (*found.missing)
        kiln_failure_name_ignored(self);
    say_hidden(self, &found);
    publish(self, found.missing);
}
