#include "gui/form/file_offer.h"

#include "base/text.h"
#include "workbench/file.h"

#define OPEN GTK_FILE_CHOOSER_ACTION_OPEN

static const KilnFileOffer data = {
    {"Choose a Data File", OPEN, "Data Files", {"npy", "csv", "tsv", "txt", "png", "bin", "raw"}},
    .prefix = "@"};
static const KilnFileOffer reference = {
    {"Choose a Reference", OPEN, "Python and OpenCL Files", {"py", "cl"}}, .prefix = ""};
static const KilnFileOffer inputs = {
    {"Choose the Inputs’ Python File", OPEN, "Python Files", {"py"}}, .prefix = ""};
static const KilnFileOffer header = {
    {"Add a Header", OPEN, "Headers", {"h", "cl", "clh", "inc"}}, "", .is_list = true};
static const KilnFileOffer folder = {
    {"Add a Folder with Headers", .action = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER},
    "",
    .is_list = true};

const KilnFileOffer *kiln_file_offer_for(kiln_key key)
{
    switch (key) {
    case KILN_KEY_ARG:
    case KILN_KEY_EXPECT: return &data;
    case KILN_KEY_AGAINST: return &reference;
    case KILN_KEY_INPUTS: return &inputs;
    case KILN_KEY_HEADER: return &header;
    case KILN_KEY_INCLUDE: return &folder;
    default: return NULL;
    }
}

static bool has_listed_ending(const KilnFileOffer *offer, const char *path)
{
    const char *dot = strrchr(path, '.');
    for (const char *const *ending = offer->question.endings; dot && *ending; ending++)
        if (g_ascii_strcasecmp(dot + 1, *ending) == 0)
            return true;
    return false;
}

/* Raw data may have any name. */
bool kiln_file_offer_takes(const KilnFileOffer *offer, const char *path)
{
    if (offer == &folder || g_file_test(path, G_FILE_TEST_IS_DIR))
        return offer == &folder && g_file_test(path, G_FILE_TEST_IS_DIR);
    if (offer == &data)
        return !has_listed_ending(&reference, path) && !kiln_file_has_extension(path, ".kiln");
    return has_listed_ending(offer, path);
}

char *kiln_file_offer_compose(const KilnFileOffer *offer, const char *text, const char *path)
{
    if (!offer->is_list || !*kiln_skip_spaces(text))
        return g_strconcat(offer->prefix, path, NULL);
    g_auto(GStrv) listed = g_strsplit(text, ";", -1);
    return g_strv_contains((const char *const *)listed, path) ? g_strdup(text)
                                                              : g_strconcat(text, ";", path, NULL);
}
