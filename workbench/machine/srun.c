#include "workbench/machine/srun.h"

#include "base/error.h"

#include <glib.h>

typedef struct {
    const char *name;
    const char *letter; /* or NULL */
    const char *allowed_value;
    const char *reason;
} clash;

static const char streams[] = "Kiln talks to the job through its input and output";

static const clash clashes[] = {
    {"--ntasks", "-n", "1", "a job has one worker. Ask for cores with -c, or for jobs with --jobs"},
    {"--pty", .reason = "Kiln starts its own worker, which needs no terminal and no shell"},
    {"--quiet", "-Q", .reason = "Kiln learns from srun's messages that a job waits"},
    {"--label", "-l", .reason = streams},
    {"--input", "-i", .reason = streams},
    {"--output", "-o", .reason = streams},
};

/* What follows the option in `word`, perhaps nothing; NULL when it is another. */
static const char *rest_of(const char *word, const clash *option)
{
    const size_t length = strcspn(word, "=");
    if (option->letter && g_str_has_prefix(word, option->letter))
        return word + strlen(option->letter);
    return length >= strlen("--abc") && strncmp(word, option->name, length) == 0 /* or cut short */
               ? word + length + (word[length] == '=')
               : NULL;
}

static bool check_option(const char *word, const char *next, kiln_error *error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(clashes); i++) {
        const char *rest = rest_of(word, &clashes[i]);
        const char *allowed = clashes[i].allowed_value;
        if (rest && (!allowed || g_strcmp0(*rest ? rest : next, allowed) != 0))
            return kiln_refuse(error, "Leave out srun's “%s”: %s.", kiln_format_excerpt(word).text,
                               clashes[i].reason);
    }
    return true;
}

/* srun would take any other word for the program to run. */
static bool check_value(const char *word, const char *before, kiln_error *error)
{
    const bool awaits_value = g_str_has_prefix(before, "--")
                                  ? !strchr(before, '=')
                                  : *before == '-' && strlen(before) == 2;
    return awaits_value ||
           kiln_refuse(error, "“%s” is not one of srun's options. Name no program for it to run.",
                       kiln_format_excerpt(word).text);
}

bool kiln_srun_options_parse(const char *text, char ***options, kiln_error *error)
{
    if (!*text)
        return (*options = g_new0(char *, 1)) != NULL;
    if (*text != '-' || !g_shell_parse_argv(text, NULL, options, NULL))
        return kiln_refuse(error,
                           "“%s” is not a list of srun's options. Write them as you would for "
                           "srun, as in “slurm:-p gpu --gpus=1 --mem=8G”.",
                           kiln_format_excerpt(text).text);
    for (char **word = *options; *word; word++)
        if (!(**word == '-' ? check_option(*word, word[1], error)
                            : check_value(*word, word[-1], error)))
            return false;
    return true;
}
