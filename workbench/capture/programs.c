#include "workbench/capture/programs.h"

#include "base/error.h"
#include "model/build_options.h"
#include "model/experiment.h"
#include "workbench/experiment/file.h"
#include "workbench/export/folder.h"
#include "workbench/layer/spool.h"

/* One compilation. */
typedef struct {
    const char *folder;
    const char *options;
    const char *text;
    char *headers; /* the folder of those that came from memory */
} unit;

static void free_program(void *data)
{
    kiln_captured_program *program = data;
    g_array_unref(program->files);
    g_ptr_array_unref(program->units);
    kiln_experiment_free(program->settings);
    g_string_free(program->left_out, TRUE);
    g_free(program->why_not);
    g_free(program->identity);
    g_free(program);
}

GPtrArray *kiln_programs_new(void)
{
    return g_ptr_array_new_with_free_func(free_program);
}

static void write_header(const unit *self, const char *scratch, const char *name, const char *text)
{
    g_autofree char *path = g_canonicalize_filename(name, self->headers);
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_str_has_prefix(path, scratch) && path[strlen(scratch)] == '/' &&
        g_mkdir_with_parents(folder, 0700) == 0)
        g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
}

static void clear_unit(void *self)
{
    g_free(((unit *)self)->headers);
}

static GArray *read_units(const char *at, const char *end, const char *scratch)
{
    GArray *units = g_array_new(FALSE, TRUE, sizeof(unit));
    g_array_set_clear_func(units, clear_unit);
    for (const char *name, *text; at < end; at = text + strlen(text) + 1) {
        name = at + 1;
        if ((text = name + strlen(name) + 1) >= end)
            break;
        if (*at == KILN_RECIPE_OPTIONS) /* deep enough for names that start with "../" */
            g_array_append_val(
                units, ((unit){name, text, "", g_strdup_printf("%s/%u/a/b", scratch, units->len)}));
        unit *last = units->len ? &g_array_index(units, unit, units->len - 1) : NULL;
        if (last && *at == KILN_RECIPE_HEADER)
            write_header(last, scratch, name, text);
        if (last && *at == KILN_RECIPE_SOURCE)
            last->text = text;
    }
    return units;
}

/* A driver passes over an -I that is not there. */
static const char *const *find_folders(kiln_pool *pool, const unit *self, const char *const *given,
                                       size_t count)
{
    const char **folders = kiln_must(kiln_pool_alloc(pool, count + 2, sizeof *folders));
    size_t found = 0;
    for (size_t i = 0; i <= count; i++) {
        g_autofree char *path = g_canonicalize_filename(i ? given[i - 1] : self->headers,
                                                        *self->folder == '/' ? self->folder : NULL);
        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            folders[found++] = kiln_pool_string(pool, path);
    }
    return folders;
}

/* Errors are to name the file that is edited, and not the one that the program was built from. */
static const char *without_line_marks(kiln_pool *pool, const char *text)
{
    g_autoptr(GRegex) mark =
        g_regex_new("^[ \\t]*#[ \\t]*line[ \\t]+[0-9]", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autofree char *changed = g_regex_replace(mark, text, -1, 0, "// \\0", 0, NULL);
    return kiln_pool_string(pool, changed ? changed : text);
}

static bool load_unit(kiln_pool *pool, const unit *self, const char *name, kiln_source *source,
                      kiln_error *error)
{
    const char *rest = "";
    const char **folders = NULL;
    size_t count = 0;
    if (!kiln_build_options_split(pool, self->options, &rest, &folders, &count, error))
        return false;
    const kiln_origin origin = {
        without_line_marks(pool, self->text),
        name,
        {.options = rest, .include_folders = find_folders(pool, self, folders, count)},
        &kiln_disk_files,
        .folder = *self->folder == '/' ? self->folder : NULL};
    return kiln_source_load(pool, &origin, source, error);
}

static bool is_for_one_vendor(const char *option)
{
    return g_regex_match_simple("^-(cl-(nv|intel|amd|arm|qcom|img)-|nv-|qcom-|Werror$)", option, 0,
                                0);
}

/* Defines become settings. Where units differ in them, they go around each one's text instead. */
static bool take_options(kiln_captured_program *self, const char *options, GString *before,
                         GString *after, kiln_error *error)
{
    g_auto(GStrv) words = g_strsplit(options, " ", -1);
    g_autoptr(GString) kept = g_string_new(NULL);
    for (char **word = words; *word; word++) {
        if (!g_str_equal(*word, "-D")) {
            if (**word)
                g_string_append_printf(is_for_one_vendor(*word) ? self->left_out : kept, " %s",
                                       *word);
            continue;
        }
        g_autofree char *name = g_strndup(word[1], strcspn(word[1], "="));
        g_autoptr(GString) value = g_string_new(*++word + strlen(name) + 1);
        g_string_replace(value, "/**/", " ", 0);
        if (before) {
            g_string_append_printf(before, "#define %s %s\n", name, value->str);
            g_string_append_printf(after, "\n#undef %.*s", (int)kiln_name_length(name), name);
        } else if (!kiln_experiment_put(self->settings, KILN_KEY_DEFINE, name,
                                        g_strstrip(value->str), error)) {
            return false;
        }
    }
    return !kept->len ||
           kiln_experiment_put(self->settings, KILN_KEY_OPTIONS, NULL, kept->str + 1, error);
}

static void set_text(kiln_export_file *file, char *text)
{
    g_bytes_unref(file->bytes);
    file->bytes = g_bytes_new_take(text, strlen(text));
}

/* The units become one program, in which a header's types must not be declared twice. */
static void read_headers_once(GArray *files, guint first)
{
    kiln_export_file *all = (kiln_export_file *)files->data;
    for (guint i = first + 1; i < files->len; i++)
        for (guint k = 0; k < first; k++)
            if (g_bytes_equal(all[i].bytes, all[k].bytes))
                set_text(&all[i],
                         g_strdup_printf("// The same as %s, which comes first.\n", all[k].name));
}

/* The unit with the kernels goes last, so that it is the source and the others are its headers. */
static gint compare_units(const void *a, const void *b)
{
    static const char kernel[] = "\\b(__)?kernel\\s+(void|__attribute__)";
    return g_regex_match_simple(kernel, ((const unit *)a)->text, G_REGEX_RAW, 0) -
           g_regex_match_simple(kernel, ((const unit *)b)->text, G_REGEX_RAW, 0);
}

static bool add_unit(kiln_captured_program *self, const GArray *units, guint index,
                     kiln_error *error)
{
    g_auto(kiln_pool) pool = {0};
    g_autoptr(GString) before = g_string_new(NULL);
    g_autoptr(GString) after = g_string_new(NULL);
    const unit *all = (const unit *)units->data;
    bool differ = false;
    for (guint i = 1; i < units->len; i++)
        differ |= !g_str_equal(all[i].options, all[0].options);
    kiln_source source;
    if (!load_unit(&pool, &all[index],
                   index + 1 < units->len ? kiln_pool_print(&pool, "linked-%u.cl", index + 1)
                                          : "kernel.cl",
                   &source, error) ||
        !take_options(self, source.options, differ ? before : NULL, after, error))
        return false;
    const guint first = self->files->len;
    g_ptr_array_add(self->units, (char *)kiln_export_folder_add_source(self->files, &source));
    kiln_export_file *main = &g_array_index(self->files, kiln_export_file, first);
    if (before->len)
        set_text(main,
                 g_strdup_printf("%s%.*s%s\n", before->str, (int)g_bytes_get_size(main->bytes),
                                 (const char *)g_bytes_get_data(main->bytes, NULL), after->str));
    read_headers_once(self->files, first);
    return true;
}

static char *identify(const kiln_captured_program *self)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
    g_autofree char *settings = kiln_experiment_to_text(self->settings);
    g_checksum_update(sum, (const guchar *)(self->why_not ? self->why_not : settings), -1);
    for (guint i = 0; i < self->files->len; i++) {
        GBytes *bytes = g_array_index(self->files, kiln_export_file, i).bytes;
        g_checksum_update(sum, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    }
    return g_strdup(g_checksum_get_string(sum));
}

static gboolean is_same(const void *a, const void *b)
{
    return g_str_equal(((const kiln_captured_program *)a)->identity,
                       ((const kiln_captured_program *)b)->identity);
}

size_t kiln_programs_add(GPtrArray *programs, const char *recipe, size_t size, const char *scratch)
{
    kiln_captured_program *self = g_new(kiln_captured_program, 1);
    *self =
        (kiln_captured_program){kiln_export_folder_new(), g_ptr_array_new(),
                                kiln_must(kiln_experiment_new()), .left_out = g_string_new(NULL)};
    g_autoptr(GArray) units = read_units(recipe, recipe + size, scratch);
    g_array_sort(units, compare_units);
    kiln_error error;
    for (guint i = 0; i < units->len && !self->why_not; i++)
        if (!add_unit(self, units, i, &error))
            self->why_not = g_strdup(error.message);
    self->identity = identify(self);
    guint index = programs->len;
    if (g_ptr_array_find_with_equal_func(programs, self, is_same, &index))
        free_program(self);
    else
        g_ptr_array_add(programs, self);
    return index + 1;
}

kiln_experiment *kiln_program_write(const kiln_captured_program *program, const char *kernel,
                                    const char *folder, kiln_error *error)
{
    if (program->why_not ? !kiln_refuse(error, "Its source cannot be used. %s", program->why_not)
                         : !kiln_export_folder_write(program->files, folder, error))
        return NULL;
    g_autoptr(kiln_experiment) experiment = kiln_must(kiln_experiment_copy(program->settings));
    g_autoptr(GString) headers = g_string_new(NULL);
    for (guint i = 0; i + 1 < program->units->len; i++)
        g_string_append_printf(headers, "%s%s", i ? ";" : "",
                               (const char *)program->units->pdata[i]);
    const bool ok = (program->units->len > 0 || kiln_refuse(error, "Its source was lost.")) &&
                    kiln_experiment_put(experiment, KILN_KEY_SOURCE, NULL,
                                        program->units->pdata[program->units->len - 1], error) &&
                    kiln_experiment_put(experiment, KILN_KEY_HEADER, NULL,
                                        headers->len ? headers->str : NULL, error) &&
                    kiln_experiment_put(experiment, KILN_KEY_KERNEL, NULL, kernel, error);
    return ok ? g_steal_pointer(&experiment) : NULL;
}
