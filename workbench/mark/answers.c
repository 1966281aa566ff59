#include "workbench/mark/answers.h"

#include "base/error.h"
#include "workbench/file.h"

enum {
    MOST_ANSWERS = 10000,
    MOST_DEPTH = 16,
    MOST_NAMED = 5,
};

typedef struct {
    const char *top;
    const GPtrArray *left_out;
    GPtrArray *answers;
    GPtrArray *crowded; /* the names of students' folders with more than one */
} search;

static void free_answer(void *data)
{
    kiln_answer *answer = data;
    g_free(answer->name);
    g_free(answer->path);
    g_free(answer->absence);
    kiln_mark_free(answer->mark);
    g_free(answer->page);
    g_free(answer);
}

static void add(const search *self, const char *path, const char *suffix, const char *absence)
{
    const char *name = path + strlen(self->top);
    const kiln_answer answer = {g_strconcat(name + (*name == '/'), suffix, NULL), g_strdup(path),
                                .absence = g_strdup(absence)};
    g_ptr_array_add(self->answers, g_memdup2(&answer, sizeof answer));
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool is_folder(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_DIR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK);
}

static bool is_answer(const char *path)
{
    return !is_folder(path) &&
           (kiln_file_has_extension(path, ".cl") || kiln_file_has_extension(path, ".kiln"));
}

static bool holds_marks(const char *folder)
{
    g_autofree char *sheet = g_build_filename(folder, KILN_SHEET_FILE, NULL);
    g_autofree char *pages = g_build_filename(folder, KILN_PAGES_FOLDER, NULL);
    return g_file_test(sheet, G_FILE_TEST_IS_REGULAR) && is_folder(pages);
}

static bool is_part_of_marks(const char *name)
{
    return g_str_equal(name, KILN_SHEET_FILE) || g_str_equal(name, KILN_PAGES_FOLDER);
}

static bool holds_only_marks(const char *path)
{
    g_autoptr(GDir) folder = holds_marks(path) ? g_dir_open(path, 0, NULL) : NULL;
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (*name != '.' && !is_part_of_marks(name))
            return false;
    return folder != NULL;
}

/* Without what an archiver, a file manager or an earlier marking adds. */
static GPtrArray *list_folder(const search *self, const char *path)
{
    GPtrArray *children = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    const bool has_marks = holds_marks(path);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        if (*name != '.' && !g_str_equal(name, "__MACOSX") &&
            !(has_marks && is_part_of_marks(name)) && !holds_only_marks(child) &&
            !g_ptr_array_find_with_equal_func((GPtrArray *)self->left_out, child, g_str_equal,
                                              NULL))
            g_ptr_array_add(children, g_steal_pointer(&child));
    }
    g_ptr_array_sort(children, compare_paths);
    return children;
}

/* `others` gets the names of the files that are no answers. */
static void gather(const search *self, const char *path, size_t depth, GPtrArray *others)
{
    if (is_answer(path)) {
        add(self, path, "", NULL);
    } else if (!is_folder(path)) {
        g_ptr_array_add(others, g_filename_display_basename(path));
    } else if (depth < MOST_DEPTH && self->answers->len <= MOST_ANSWERS) {
        g_autoptr(GPtrArray) children = list_folder(self, path);
        for (guint i = 0; i < children->len; i++)
            gather(self, children->pdata[i], depth + 1, others);
    }
}

static char *name_some(const char *lead, const GPtrArray *names)
{
    GString *text = g_string_new(lead);
    for (guint i = 0; i < MIN(names->len, MOST_NAMED); i++)
        g_string_append_printf(text, "%s%s", i ? ", " : " ", (const char *)names->pdata[i]);
    if (names->len > MOST_NAMED)
        g_string_append_printf(text, " and %u more", names->len - MOST_NAMED);
    return g_string_free(g_string_append_c(text, '.'), FALSE);
}

static void gather_student(const search *self, const char *path)
{
    g_autoptr(GPtrArray) others = g_ptr_array_new_with_free_func(g_free);
    const guint before = self->answers->len;
    gather(self, path, 0, others);
    g_autofree char *absence = name_some(others->len ? "No .cl or .kiln file was handed in, only"
                                                     : "No .cl or .kiln file was handed in",
                                         others);
    if (self->answers->len == before)
        add(self, path, "/", absence);
    else if (self->answers->len > before + 1)
        g_ptr_array_add(self->crowded, g_filename_display_basename(path));
}

/* Each folder of the class is a student's. Unpacking may have put the class in folders of its own.
 */
static void gather_class(const search *self, const char *path, GPtrArray *others)
{
    g_autoptr(GPtrArray) children = list_folder(self, path);
    if (children->len == 1 && is_folder(children->pdata[0])) {
        gather_class(self, children->pdata[0], others);
        return;
    }
    for (guint i = 0; i < children->len; i++)
        if (is_folder(children->pdata[i]))
            gather_student(self, children->pdata[i]);
        else
            gather(self, children->pdata[i], 0, others);
}

static bool check_count(const GPtrArray *answers, const char *path, kiln_error *error)
{
    if (answers->len > MOST_ANSWERS)
        return kiln_refuse(error, "%s holds more than %s answers.", path,
                           kiln_format_count(MOST_ANSWERS).text);
    for (guint i = 0; i < answers->len; i++)
        if (!((const kiln_answer *)answers->pdata[i])->absence)
            return true;
    return kiln_refuse(
        error, "There is no .cl or .kiln file to mark in %s.%s", path,
        g_file_test(path, G_FILE_TEST_IS_DIR) ? "" : " If it is an archive, unpack it first.");
}

GPtrArray *kiln_answers_find(const char *path, const GPtrArray *left_out, GPtrArray *notes,
                             kiln_error *error)
{
    g_autoptr(GPtrArray) answers = g_ptr_array_new_with_free_func(free_answer);
    g_autoptr(GPtrArray) others = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *resolved = kiln_file_resolve(path);
    g_autofree char *top = is_folder(resolved) ? g_strdup(resolved) : g_path_get_dirname(resolved);
    g_autoptr(GPtrArray) crowded = g_ptr_array_new_with_free_func(g_free);
    const search self = {top, left_out, answers, crowded};
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        (void)kiln_refuse(error, "%s does not exist.", path);
        return NULL;
    }
    if (is_folder(resolved))
        gather_class(&self, resolved, others);
    else
        gather(&self, resolved, 0, others);
    if (others->len > 0)
        g_ptr_array_add(notes,
                        name_some("These are no .cl or .kiln files, and were not marked:", others));
    if (crowded->len > 0)
        g_ptr_array_add(
            notes,
            name_some("These folders hold several answers, each with its own row:", crowded));
    return check_count(answers, path, error) ? g_steal_pointer(&answers) : NULL;
}
