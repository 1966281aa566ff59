#include "workbench/experiment/file.h"

#include "base/bounds.h"
#include "base/error.h"
#include "base/host.h"
#include "base/size.h"
#include "model/experiment.h"
#include "workbench/cleanup.h"
#include "workbench/experiment/paths.h"
#include "workbench/file.h"

#define MAIN_GROUP "experiment"
#define STEP_PREFIX "step "

/* GKeyFile would merge the two, so that a step meant to run twice ran once. */
static bool check_sections_differ(const char *text, kiln_error *error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const char *line = text; *(line = kiln_skip_spaces(line)); line += strcspn(line, "\n")) {
        if (*line != '[')
            continue;
        char *title = g_strndup(line + 1, strcspn(line + 1, "]\n"));
        const kiln_label excerpt = kiln_format_excerpt(title);
        if (!g_hash_table_add(seen, title))
            return kiln_refuse(error, "[%s] appears twice. Each section needs a name of its own.",
                               excerpt.text);
    }
    return true;
}

static GKeyFile *parse_keys(const char *text, size_t length, kiln_error *error)
{
    if (memchr(text, '\0', length)) {
        (void)kiln_refuse(error, "It is not plain text. If it is UTF-16, save it as UTF-8.");
        return NULL;
    }
    const size_t mark = kiln_bom_length(text, length);
    g_autoptr(GString) lines = g_string_new_len(text + mark, (gssize)(length - mark));
    if (!strchr(lines->str, '\n'))
        g_strdelimit(lines->str, "\r", '\n');
    g_autoptr(GKeyFile) keys = g_key_file_new();
    g_autoptr(GError) failure = NULL;
    /* Without the second flag, a mistyped "key[x]" would vanish as a translation. */
    if (g_key_file_load_from_data(keys, lines->str, lines->len,
                                  G_KEY_FILE_KEEP_COMMENTS | G_KEY_FILE_KEEP_TRANSLATIONS,
                                  &failure))
        return check_sections_differ(lines->str, error) ? g_steal_pointer(&keys) : NULL;
    (void)kiln_refuse(error,
                      "%s. Write [" MAIN_GROUP
                      "] first, then lines of key = value; comments start with #.",
                      failure->message);
    return NULL;
}

/* Versions of GKeyFile disagree on an unknown escape: some keep it, with a warning of their own. */
static bool has_known_escapes(const char *text)
{
    for (; (text = strchr(text, '\\')); text += 2)
        if (!text[1] || !strchr("nrst\\", text[1]))
            return false;
    return true;
}

/* Within pairs of quotes, and without any others. Reading drops one pair, so writing adds one. */
static bool is_quoted(const char *value)
{
    const size_t length = strlen(value);
    size_t pairs = 0;
    while (2 * pairs + 2 <= length && value[pairs] == '"' && value[length - 1 - pairs] == '"')
        pairs++;
    return pairs > 0 && !memchr(value + pairs, '"', length - 2 * pairs);
}

/* Only source text is escaped, so that a backslash elsewhere is a backslash. */
static char *read_value(GKeyFile *keys, const char *group, const char *key)
{
    g_autofree char *value = g_key_file_get_value(keys, group, key, NULL);
    if (!value)
        return NULL;
    if (g_ascii_strcasecmp(key, "code") == 0)
        return has_known_escapes(value) ? g_key_file_get_string(keys, group, key, NULL) : NULL;
    g_strstrip(value);
    return is_quoted(value) ? g_strstrip(g_strndup(value + 1, strlen(value) - 2))
                            : g_steal_pointer(&value);
}

static bool read_setting(GKeyFile *keys, const char *group, const char *key,
                         kiln_experiment *experiment, kiln_error *error)
{
    g_autofree char *value = read_value(keys, group, key);
    if (!value)
        return kiln_refuse(error,
                           "It must be UTF-8, with \\n for line ends and \\\\ for backslashes.");
    if (kiln_experiment_get(experiment, key))
        return kiln_refuse(error, "It is set twice.");
    if (kiln_experiment_set(experiment, key, value, error))
        return true;
    if (strstr(key, "\u00A0") || strstr(value, "\u00A0"))
        kiln_error_prefix(error, "A pasted no-break space is in this line; type it again. ");
    else if (strchr(value, '#'))
        kiln_error_prefix(error, "A comment needs a line of its own. ");
    return false;
}

static bool read_group(GKeyFile *keys, const char *group, kiln_experiment *experiment,
                       kiln_error *error)
{
    g_auto(GStrv) names = g_key_file_get_keys(keys, group, NULL, NULL);
    for (size_t i = 0; names && names[i]; i++) {
        if (!experiment->step_name && g_ascii_strcasecmp(names[i], "format") == 0)
            continue;
        if (!read_setting(keys, group, names[i], experiment, error)) {
            kiln_error_prefix(error, "[%s] %s: ", kiln_format_excerpt(group).text,
                              kiln_format_excerpt(names[i]).text);
            return false;
        }
    }
    return true;
}

/* Before any other key, since a newer format may have keys that this one does not know. */
static bool check_format(GKeyFile *keys, const char *group, kiln_error *error)
{
    g_auto(GStrv) names = g_key_file_get_keys(keys, group, NULL, NULL);
    const char *key = NULL;
    for (size_t i = 0; names && names[i]; i++) {
        if (g_ascii_strcasecmp(names[i], "format") != 0)
            continue;
        if (key)
            return kiln_refuse(error, "The format is set twice.");
        key = names[i];
    }
    g_autofree char *text = key ? read_value(keys, group, key) : NULL;
    size_t format = KILN_FORMAT;
    if (text && !kiln_size_parse(text, "The format", 1, KILN_MAX_SIZE, &format, error))
        return false;
    return format <= KILN_FORMAT ||
           kiln_refuse(error, "It has format %zu, from a newer Kiln. This one reads format %d.",
                       format, KILN_FORMAT);
}

static bool read_section(GKeyFile *keys, const char *group, kiln_experiment *experiment,
                         kiln_error *error)
{
    g_autofree char *title = g_strstrip(g_strdup(group));
    if (g_ascii_strcasecmp(title, MAIN_GROUP) == 0)
        return check_format(keys, group, error) && read_group(keys, group, experiment, error);
    if (g_ascii_strncasecmp(title, STEP_PREFIX, strlen(STEP_PREFIX)) != 0)
        return kiln_refuse(
            error, "[%s] is not a section. They are [" MAIN_GROUP "] and [" STEP_PREFIX "NAME].",
            kiln_format_excerpt(group).text);
    kiln_experiment *step =
        kiln_experiment_add_step(experiment, kiln_skip_spaces(title + strlen(STEP_PREFIX)), error);
    return step && read_group(keys, group, step, error);
}

static bool read_sections(GKeyFile *keys, kiln_experiment *experiment, kiln_error *error)
{
    g_auto(GStrv) groups = g_key_file_get_groups(keys, NULL);
    for (size_t i = 0; groups[i]; i++)
        if (!read_section(keys, groups[i], experiment, error))
            return false;
    return groups[0] ||
           kiln_refuse(error, "It is empty. An experiment starts with [" MAIN_GROUP "].");
}

kiln_experiment *kiln_experiment_from_text(const char *text, size_t length, const char *name,
                                           kiln_error *error)
{
    g_autoptr(GKeyFile) keys = parse_keys(text, length, error);
    g_autoptr(kiln_experiment) experiment = kiln_must(kiln_experiment_new());
    if (keys && read_sections(keys, experiment, error))
        return g_steal_pointer(&experiment);
    kiln_error_prefix(error, "%s: ", name);
    return NULL;
}

static bool read_source_keys(GKeyFile *keys, const char *group, kiln_experiment *experiment,
                             kiln_error *error)
{
    g_auto(GStrv) names = g_key_file_get_keys(keys, group, NULL, NULL);
    for (size_t i = 0; names && names[i]; i++)
        if ((g_ascii_strcasecmp(names[i], "code") == 0 ||
             g_ascii_strcasecmp(names[i], "source") == 0) &&
            !read_setting(keys, group, names[i], experiment, error)) {
            kiln_error_prefix(error, "%s: ", names[i]);
            return false;
        }
    return true;
}

kiln_experiment *kiln_experiment_source_from_text(const char *text, kiln_error *error)
{
    g_autoptr(GKeyFile) keys = parse_keys(text, strlen(text), error);
    g_auto(GStrv) groups = keys ? g_key_file_get_groups(keys, NULL) : NULL;
    g_autoptr(kiln_experiment) experiment = kiln_must(kiln_experiment_new());
    for (size_t i = 0; groups && groups[i]; i++) {
        g_autofree char *title = g_strstrip(g_strdup(groups[i]));
        if (g_ascii_strcasecmp(title, MAIN_GROUP) == 0 &&
            !read_source_keys(keys, groups[i], experiment, error))
            return NULL;
    }
    return keys ? g_steal_pointer(&experiment) : NULL;
}

static char *group_of(const kiln_experiment *experiment)
{
    return experiment->step_name ? g_strconcat(STEP_PREFIX, experiment->step_name, NULL)
                                 : g_strdup(MAIN_GROUP);
}

static void write_group(GKeyFile *keys, const kiln_experiment *experiment)
{
    g_autofree char *group = group_of(experiment);
    g_auto(GStrv) old_keys = g_key_file_get_keys(keys, group, NULL, NULL);
    g_autoptr(GHashTable) written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_key_file_set_integer(keys, group, "format",
                           KILN_FORMAT); /* also makes an empty step's group */
    if (experiment->step_name)
        g_key_file_remove_key(keys, group, "format", NULL);
    g_hash_table_add(written, g_strdup("format"));

    for (size_t i = 0; i < experiment->setting_count; i++) {
        const kiln_setting *setting = &experiment->settings[i];
        char *key = g_strjoin(".", kiln_key_describe(setting->key)->word, setting->name, NULL);
        g_autofree char *value =
            g_strdup_printf(is_quoted(setting->value) ? "\"%s\"" : "%s", setting->value);
        if (setting->key == KILN_KEY_CODE)
            g_key_file_set_string(keys, group, key, setting->value);
        else
            g_key_file_set_value(keys, group, key, g_strdelimit(value, "\r\n", ' '));
        g_hash_table_add(written, key);
    }
    for (size_t i = 0; old_keys && old_keys[i]; i++)
        if (!g_hash_table_contains(written, old_keys[i]))
            g_key_file_remove_key(keys, group, old_keys[i], NULL);
}

static char *write_into(GKeyFile *keys, const kiln_experiment *experiment)
{
    write_group(keys, experiment);
    for (size_t i = 0; i < experiment->step_count; i++)
        write_group(keys, experiment->steps[i]);
    return g_key_file_to_data(keys, NULL, NULL);
}

char *kiln_experiment_to_text(const kiln_experiment *experiment)
{
    g_autoptr(GKeyFile) keys = g_key_file_new();
    return write_into(keys, experiment);
}

static char *folder_of(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return g_path_get_dirname(absolute);
}

kiln_experiment *kiln_experiment_load(const char *path, kiln_error *error)
{
    size_t length = 0;
    char *text = kiln_file_read(path, KILN_MAX_EXPERIMENT_BYTES, &length, error);
    kiln_experiment *experiment =
        text ? kiln_experiment_from_text(text, length, path, error) : NULL;
    kiln_pages_free(text);
    g_autofree char *folder = folder_of(path);
    if (experiment) {
        kiln_experiment_make_absolute(experiment, folder);
        kiln_experiment_set_folder(experiment, folder);
    }
    return experiment;
}

static bool has_same_sections(GKeyFile *keys, const kiln_experiment *experiment)
{
    gsize count = 0;
    g_auto(GStrv) groups = g_key_file_get_groups(keys, &count);
    bool same = count == experiment->step_count + 1;
    for (size_t i = 0; same && i < count; i++) {
        g_autofree char *group = group_of(i == 0 ? experiment : experiment->steps[i - 1]);
        same = strcmp(groups[i], group) == 0;
    }
    return same;
}

/* The earlier file, for its comments, where it is still the same experiment in outline. */
static GKeyFile *keys_to_update(const char *path, const kiln_experiment *experiment)
{
    size_t length = 0;
    char *text = kiln_file_read(path, KILN_MAX_EXPERIMENT_BYTES, &length, NULL);
    g_autoptr(kiln_experiment) earlier =
        text ? kiln_experiment_from_text(text, length, path, NULL) : NULL;
    g_autoptr(GKeyFile) keys = earlier ? parse_keys(text, length, NULL) : NULL;
    kiln_pages_free(text);
    return keys && has_same_sections(keys, experiment) ? g_steal_pointer(&keys) : g_key_file_new();
}

bool kiln_experiment_save(const kiln_experiment *experiment, const char *path, kiln_error *error)
{
    g_autoptr(kiln_experiment) relative = kiln_must(kiln_experiment_copy(experiment));
    g_autofree char *folder = folder_of(path);
    kiln_experiment_move(relative, folder);
    kiln_experiment_make_relative(relative, folder);
    g_autoptr(GKeyFile) keys = keys_to_update(path, relative);
    g_autofree char *text = write_into(keys, relative);
    return kiln_file_replace(path, text, strlen(text), error);
}
