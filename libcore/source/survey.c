#include "source/survey.h"

#include <stdlib.h>
#include <string.h>

static const char *as_definitions(kiln_pool *pool, const char *options)
{
    char *text = kiln_pool_alloc(pool, strlen(options) + 1, 3);
    char *out = text;
    for (const char *at = options; text && (at = strstr(at, " -D ")); at++) {
        const size_t length = strcspn(at + 4, " ");
        char *definition = memcpy(stpcpy(out, "#define "), at + 4, length);
        definition[strcspn(definition, "=")] = ' ';
        out = stpcpy(definition + length, "\n");
    }
    return text ? text : "";
}

static void add_file(kiln_survey *survey, kiln_source_file file)
{
    const size_t index = survey->file_count;
    const kiln_branch whole = {index, .parent = index, .head = index, .open = ""};
    KILN_APPEND(survey->pool, survey->files, survey->file_count, file);
    KILN_APPEND(survey->pool, survey->branches, survey->branch_count, whole);
}

static int compare_mentions(const void *a, const void *b)
{
    const kiln_mention *first = a, *second = b;
    const int order = kiln_token_compare(first->name, second->name);
    const uintptr_t here = (uintptr_t)first->name.text, there = (uintptr_t)second->name.text;
    return order ? order : (here > there) - (here < there);
}

kiln_survey kiln_survey_take(kiln_pool *pool, const kiln_source *source)
{
    kiln_survey survey = {.pool = pool, .source = source};
    for (size_t i = 0; i < source->file_count; i++)
        add_file(&survey, source->files[i]);
    const char *const given[] = {source->options, source->predefined};
    for (size_t i = 0; i < 2; i++)
        add_file(&survey, (kiln_source_file){"-D", as_definitions(pool, given[i] ? given[i] : "")});
    for (size_t i = 0; i < survey.file_count && !pool->exhausted; i++)
        kiln_survey_read_file(&survey, i);
    if (survey.mentions && !pool->exhausted) {
        qsort(survey.mentions, survey.mention_count, sizeof *survey.mentions, compare_mentions);
        kiln_survey_follow_branches(&survey);
    }
    survey.mention_count = pool->exhausted ? 0 : survey.mention_count;
    return survey;
}

/* How many come before `name`, or with `inclusive` up to its last. */
static size_t count_before(const kiln_survey *survey, kiln_token name, bool inclusive)
{
    size_t low = 0;
    for (size_t high = survey->mention_count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (kiln_token_compare(survey->mentions[middle].name, name) < inclusive)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

kiln_mentions kiln_survey_mentions(const kiln_survey *survey, kiln_token name)
{
    const size_t first = count_before(survey, name, false);
    const size_t count = count_before(survey, name, true) - first;
    return (kiln_mentions){count ? &survey->mentions[first] : NULL, count};
}

const kiln_mention *kiln_survey_find(const kiln_survey *survey, kiln_token name, unsigned roles)
{
    const kiln_mentions all = kiln_survey_mentions(survey, name);
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i].role & roles && survey->branches[all.items[i].branch].taken)
            return &all.items[i];
    return NULL;
}

kiln_diagnostic kiln_survey_place(const kiln_survey *survey, size_t branch, kiln_token token)
{
    const kiln_source_file *file = &survey->files[survey->branches[branch].file];
    kiln_diagnostic place = {file->path, 1, 1, KILN_SEVERITY_ERROR, ""};
    for (const char *at = file->text; at < token.text; at++) {
        const bool ends_line = *at == '\n' || (*at == '\r' && at[1] != '\n');
        place.line += ends_line;
        place.column = ends_line ? 1 : place.column + 1;
    }
    return place;
}
