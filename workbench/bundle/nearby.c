#include "workbench/bundle/nearby.h"

#include "base/bounds.h"
#include "base/host.h"
#include "model/result.h"
#include "source/name_list.h"
#include "source/survey.h"
#include "workbench/bundle/snapshot.h"
#include "workbench/file.h"

enum {
    PARENTS_FOR_A_FILE = 8,
    PARENTS_FOR_A_NAME = 2,
    MOST_ENTRIES = 2000, /* of one folder */
    MOST_READ = 200,
};

static const size_t largest_read = KILN_MIB / 4;

/* The nearest first. */
static GPtrArray *folders_around(const char *path, size_t parents)
{
    static const char *const children[] = {NULL, "include", "inc", "common"};
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *folder = g_path_get_dirname(path);
    for (size_t up = 0; up <= parents && strlen(folder) > 1; up++) {
        for (size_t i = 0; i < G_N_ELEMENTS(children); i++)
            g_ptr_array_add(folders, g_build_filename(folder, children[i], NULL));
        *strrchr(folder, '/') = '\0';
    }
    return folders;
}

static char *say_offer(const char *fact, const char *option, const char *path)
{
    g_autofree char *word = strpbrk(path, " '\"$&;()*?") ? g_shell_quote(path) : g_strdup(path);
    return g_strdup_printf("%s. To use it, add %s %s", fact, option, word);
}

static char *offer_folder(const char *source, const char *header)
{
    g_autoptr(GPtrArray) folders = folders_around(source, PARENTS_FOR_A_FILE);
    for (guint i = 0; i < folders->len; i++) {
        g_autofree char *path = g_build_filename(folders->pdata[i], header, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return say_offer("There is one nearby", "-I", folders->pdata[i]);
    }
    return g_strdup("Name its folder with -I.");
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void add_headers(GPtrArray *headers, const char *folder)
{
    static const char *const extensions[] = {".h", ".clh", ".hcl", ".cl", ".inc"};
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    const char *name = NULL;
    for (size_t seen = 0; entries && seen < MOST_ENTRIES && (name = g_dir_read_name(entries));
         seen++)
        for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++)
            if (kiln_file_has_extension(name, extensions[i]))
                g_ptr_array_add(found, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(found, compare_paths);
    g_ptr_array_extend_and_steal(headers, g_steal_pointer(&found));
}

static bool has_kernels(const kiln_survey *survey)
{
    for (size_t i = 0; i < survey->mention_count; i++)
        if (survey->mentions[i].role == KILN_ROLE_KERNEL)
            return true;
    return false;
}

/* A file with kernels defines things for those. */
static const char *names_defined(kiln_pool *pool, const kiln_source_file *file, const char *wanted)
{
    kiln_pool scratch = {0};
    const kiln_source source = {file, .file_count = 1};
    const kiln_survey survey = kiln_survey_take(&scratch, &source);
    wanted = has_kernels(&survey) ? "" : wanted;
    const char *defined = "";
    for (kiln_token name; kiln_name_list_next(&wanted, &name);)
        if (kiln_survey_find(&survey, name, KILN_ROLES_DEFINING))
            kiln_name_list_add(pool, &defined, name);
    kiln_pool_clear(&scratch);
    return defined;
}

static const char *names_in(kiln_pool *pool, const char *path, const char *wanted)
{
    size_t size = 0;
    char *text = g_file_test(path, G_FILE_TEST_IS_REGULAR)
                     ? kiln_file_read(path, largest_read, &size, NULL)
                     : NULL;
    const char *defined = text ? names_defined(pool, &(kiln_source_file){path, text}, wanted) : "";
    kiln_pages_free(text);
    return defined;
}

static bool is_used(const kiln_source *source, const char *path)
{
    for (size_t i = 0; i < source->file_count; i++)
        if (strcmp(source->files[i].path, path) == 0)
            return true;
    return false;
}

static char *offer_definitions(const kiln_source *source, const char *wanted)
{
    g_autoptr(GPtrArray) folders = folders_around(source->files[0].path, PARENTS_FOR_A_NAME);
    g_autoptr(GPtrArray) headers = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < folders->len && headers->len < MOST_READ; i++)
        add_headers(headers, folders->pdata[i]);
    kiln_pool pool = {0};
    const char *best = NULL, *most = "";
    for (guint i = 0; i < MIN(headers->len, MOST_READ); i++) {
        const char *path = headers->pdata[i];
        const char *defined = is_used(source, path) ? "" : names_in(&pool, path, wanted);
        best = strlen(defined) > strlen(most) ? path : best;
        most = best == path ? defined : most;
    }
    const char *fact = kiln_pool_print(&pool, "A file nearby defines %s",
                                       kiln_name_list_say(&pool, most, "and", 3));
    char *offer = best ? say_offer(fact, "--header", best) : NULL;
    kiln_pool_clear(&pool);
    return offer;
}

void kiln_result_offer_header(kiln_result *result)
{
    const kiln_extras *extras = kiln_result_extras(result);
    const kiln_source *source = &kiln_result_snapshot(result)->source;
    if (source->file_count == 0 || !g_path_is_absolute(source->files[0].path))
        return;
    g_autofree char *offer = extras->missing_header
                                 ? offer_folder(source->files[0].path, extras->missing_header)
                             : extras->missing_names && *extras->missing_names
                                 ? offer_definitions(source, extras->missing_names)
                                 : NULL;
    if (offer)
        result->message =
            kiln_pool_print(kiln_result_pool(result), "%s %s", result->message, offer);
}
