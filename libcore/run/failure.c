#include "run/failure.h"

#include "base/bounds.h"
#include "base/error.h"
#include "model/result.h"
#include "source/build_log.h"
#include "source/hiding.h"

#include <stdlib.h>
#include <string.h>

static const char *after_any(const char *text, const char *const *phrases, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strstr(text, phrases[i]))
            return strstr(text, phrases[i]) + strlen(phrases[i]);
    return "";
}

kiln_token kiln_diagnostic_unknown_name(const kiln_diagnostic *diagnostic)
{
    static const char *const phrases[] = {
        "undeclared identifier '", "unknown type name '",   "declaration of function '",
        "undeclared function '",   "function-like macro '",
    };
    const char *name = after_any(diagnostic->text, phrases, KILN_LENGTH(phrases));
    return (kiln_token){KILN_TOKEN_NAME, name,
                        diagnostic->severity == KILN_SEVERITY_NOTE ? 0 : kiln_name_length(name)};
}

static void find_symbol(kiln_failure *self)
{
    static const char *const phrases[] = {
        "Cannot find symbol ",                 /* PoCL */
        "Unresolved external reference to \"", /* Mesa */
        "Symbols not found: [ ",               /* Intel */
        "Unresolved extern function '",        /* NVIDIA */
        "undefined symbol: ",
        "undefined hidden symbol: ",
    };
    const char *name = after_any(self->result->build_log, phrases, KILN_LENGTH(phrases));
    const char *end = name + kiln_name_length(name);
    if ((self->is_overloaded = strncmp(name, "_Z", 2) == 0 && kiln_is_digit(name[2]))) {
        char *start = NULL;
        const size_t length = strtoul(name + 2, &start, 10);
        name = start;
        end = length < (size_t)(end - name) ? name + length : end;
    }
    self->symbol = (kiln_token){KILN_TOKEN_NAME, name, (size_t)(end - name)};
    if (kiln_token_starts_with(self->symbol, KILN_POCL_PREFIX)) {
        self->symbol.text += strlen(KILN_POCL_PREFIX);
        self->symbol.length -= strlen(KILN_POCL_PREFIX);
    }
}

/* Oclgrind names no function, so one is looked for. */
static const kiln_mention *find_undefined(const kiln_failure *self)
{
    const kiln_survey *survey = &self->survey;
    if (self->symbol.length > 0)
        return kiln_survey_find(survey, self->symbol, KILN_ROLE_PROTOTYPE | KILN_ROLE_GLOBAL);
    for (size_t i = 0; i < survey->mention_count;) {
        const kiln_token name = survey->mentions[i].name;
        const kiln_mention *declared = kiln_survey_find(survey, name, KILN_ROLE_PROTOTYPE);
        if (declared && kiln_survey_find(survey, name, KILN_ROLE_CALL) &&
            !kiln_survey_find(survey, name, KILN_ROLES_DEFINING))
            return declared;
        i += kiln_survey_mentions(survey, name).count;
    }
    return NULL;
}

static void explain_undefined(const kiln_failure *self, const kiln_mention *declared)
{
    const kiln_survey *survey = &self->survey;
    kiln_pool *pool = kiln_result_pool(self->result);
    const bool has_body = kiln_survey_find(survey, declared->name, KILN_ROLE_GLOBAL);
    const kiln_hiding hiding = kiln_hiding_of_name(survey, declared->name, KILN_ROLE_GLOBAL);
    kiln_diagnostic place = kiln_survey_place(survey, declared->branch, declared->name);
    place.file = kiln_pool_string(pool, place.file);
    place.text = kiln_pool_print(pool, "%.*s is declared and called, but has no definition%s",
                                 (int)declared->name.length, declared->name.text,
                                 has_body ? " that the linker can use" : "");
    kiln_result_add_diagnostic(self->result, place);
    kiln_error_set(self->error, KILN_BUILD_FAILED, "%s, line %zu: %s.", kiln_base_name(place.file),
                   place.line, place.text);
    if (has_body) {
        kiln_error_append(self->error, " If it is inline, make it static inline.");
    } else if (hiding.count > 0) {
        kiln_error_append(self->error, " Its body is hidden by %s.",
                          kiln_branch_say(survey, hiding.first));
        kiln_hiding_advise(survey, &hiding, self->error);
    } else {
        kiln_error_append(self->error, " Add its body, or #include the file that holds it.");
        kiln_result_edit_extras(self->result)->missing_names =
            kiln_pool_print(pool, "%.*s ", (int)declared->name.length, declared->name.text);
    }
}

static void explain_linking(const kiln_failure *self)
{
    const kiln_mention *declared = find_undefined(self);
    const int length = (int)self->symbol.length;
    const bool is_sure = declared && (length > 0 || self->device->type == KILN_DEVICE_SIMULATOR);
    if (!is_sure && kiln_failure_blame_device(self))
        return;
    if (declared)
        explain_undefined(self, declared);
    else if (length == 0)
        return;
    else if (self->is_overloaded)
        kiln_error_set(self->error, KILN_UNSUPPORTED,
                       "%s has no built-in function %.*s for these types. Use another device.",
                       self->device->name, length, self->symbol.text);
    else
        kiln_error_set(self->error, KILN_BUILD_FAILED, "%.*s is called, but has no definition.",
                       length, self->symbol.text);
}

const char *kiln_failure_line(const kiln_failure *self)
{
    const kiln_source *source = self->survey.source;
    const kiln_diagnostic *diagnostic = self->first;
    const char *at = "";
    for (size_t i = 0; i < source->file_count; i++)
        at = strcmp(source->files[i].path, diagnostic->file) == 0 ? source->files[i].text : at;
    for (size_t line = 1; line < diagnostic->line && *at; at++)
        line += *at == '\n';
    return at;
}

/* Text from slides and web pages brings spaces, dashes and quotes that only look like C's. */
static bool has_pasted_text(const char *at)
{
    for (; *at && *at != '\n' && !(at[0] == '/' && (at[1] == '/' || at[1] == '*')); at++)
        if ((unsigned char)*at > 0x7F)
            return true;
    return false;
}

static void explain_error_directive(const kiln_failure *self)
{
    const kiln_survey *survey = &self->survey;
    const kiln_mention *found =
        kiln_survey_find(survey, kiln_token_of_name("error"), KILN_ROLE_ERROR);
    if (!found || !survey->branches[found->branch].word.text ||
        kiln_survey_place(survey, found->branch, found->name).line != self->first->line)
        return;
    const kiln_hiding hiding = kiln_hiding_before(survey, found->branch);
    kiln_error_append(self->error, " That #error is under %s.",
                      kiln_branch_say(survey, found->branch));
    kiln_hiding_advise(survey, &hiding, self->error);
}

static void explain_compiling(const kiln_failure *self, const char *kernel)
{
    const kiln_diagnostic *first = self->first;
    const char *text = *first->text ? first->text : "#error";
    kiln_error_set(self->error, KILN_BUILD_FAILED, "%s, line %zu, column %zu: %s%s",
                   kiln_base_name(first->file), first->line, first->column, text,
                   strchr(".?!", text[strlen(text) - 1]) ? "" : ".");
    if (has_pasted_text(kiln_failure_line(self)))
        kiln_error_append(self->error,
                          " That line has a character that is not ASCII, perhaps a "
                          "space, dash or quote pasted from a document. Type it again.");
    explain_error_directive(self);
    kiln_failure_advise_enabling(self);
    kiln_failure_name_missing(self);
    if (kernel && !kiln_survey_find(&self->survey, kiln_token_of_name(kernel), KILN_ROLE_KERNEL))
        kiln_hidden_kernels_explain(&self->survey, kernel, false, self->error);
}

/* NVIDIA only warns of a function that nothing declares, and leaves the error to its linker. */
static const kiln_diagnostic *warning_of_symbol(const kiln_failure *self)
{
    for (size_t i = 0; self->symbol.length > 0 && i < self->result->diagnostic_count; i++) {
        const kiln_token name = kiln_diagnostic_unknown_name(&self->result->diagnostics[i]);
        if (name.length == self->symbol.length &&
            strncmp(name.text, self->symbol.text, name.length) == 0)
            return &self->result->diagnostics[i];
    }
    return NULL;
}

void kiln_failure_explain(const kiln_source *source, const kiln_device *device,
                          const kiln_abilities *abilities, const char *kernel, kiln_result *result,
                          kiln_error *error)
{
    kiln_pool pool = {0};
    kiln_failure self = {kiln_survey_take(&pool, source), device, abilities, result,
                         .error = error};
    for (size_t i = result->diagnostic_count; i-- > 0;)
        if (result->diagnostics[i].severity == KILN_SEVERITY_ERROR)
            self.first = &result->diagnostics[i];
    if (!self.first) {
        find_symbol(&self);
        self.first = warning_of_symbol(&self);
    }
    if (!self.first) {
        if (error->status == KILN_BUILD_FAILED)
            explain_linking(&self);
        else
            kiln_failure_blame_device(&self);
    } else if (!kiln_failure_blame_device(&self)) {
        explain_compiling(&self, kernel);
    }
    kiln_pool_clear(&pool);
}
