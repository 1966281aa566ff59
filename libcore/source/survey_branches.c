/* Marks the branches that the preprocessor takes. */
#include "source/preprocess.h"
#include "source/survey.h"

/* The last whose directive is not after `word`; the file's own when there is none. */
static size_t branch_from(const kiln_survey *survey, size_t file, kiln_token word)
{
    size_t low = survey->file_count;
    for (size_t high = survey->branch_count; low < high;) {
        const size_t middle = (low + high) / 2;
        const kiln_branch *branch = &survey->branches[middle];
        if (branch->file < file || (branch->file == file && branch->word.text <= word.text))
            low = middle + 1;
        else
            high = middle;
    }
    return low > survey->file_count && survey->branches[low - 1].file == file ? low - 1 : file;
}

static void note_condition(void *user_data, size_t file, kiln_token word, bool holds,
                           const char *open)
{
    kiln_survey *survey = user_data;
    kiln_branch *branch = &survey->branches[branch_from(survey, file, word)];
    branch->tried = true;
    branch->taken = holds;
    branch->open = open;
}

static void note_file(void *user_data, size_t file)
{
    ((kiln_survey *)user_data)->branches[file].taken = true;
}

/* Its #include lies in the latest branch before it, or in one around that. */
static void place_header(kiln_survey *survey, const kiln_link *link, size_t header)
{
    kiln_branch *all = survey->branches;
    const char *word = survey->files[link->file].text + link->offset;
    size_t at = branch_from(survey, link->file, (kiln_token){.text = word});
    while (all[at].end && all[at].end < word)
        at = all[at].parent;
    if (all[link->file].taken && !all[header].taken && !all[at].taken)
        all[header].parent = at;
}

void kiln_survey_follow_branches(kiln_survey *survey)
{
    for (size_t i = survey->source->file_count; i < survey->file_count; i++)
        note_file(survey, i);
    kiln_preprocess_watch(survey->pool, survey->source,
                          &(kiln_preprocess_watcher){note_condition, note_file, survey});
    const kiln_links *links = &survey->source->links;
    for (size_t i = 0; i < links->count; i++)
        for (size_t c = 0; c < links->items[i].choice_count; c++)
            place_header(survey, &links->items[i], links->items[i].choices[c].header);
}
