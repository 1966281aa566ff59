#include "cli/options.h"

#include "base/error.h"
#include "cli/terminal.h"
#include "model/experiment.h"
#include "workbench/experiment/command_line.h"
#include "workbench/experiment/paths.h"
#include "workbench/file.h"
#include "workbench/plot/export.h"
#include "workbench/report/report.h"
#include "workbench/target/target.h"

#include <getopt.h>

typedef struct {
    const char *heading; /* starts a group in --help, or NULL */
    const char *word;
    const char *operand; /* NULL for a switch */
    option_set needs;
    const char *help;
} flag;

#define KEY TAKES_EXPERIMENT

static const flag flags[] = {
    {"What to run", "device", "D", TAKES_DEVICE,
     "all, cpu, gpu, PLATFORM:DEVICE or part of a name"},
    {NULL, "size", "N", KEY, "elements, or the side in 2-D and 3-D: 1000, 1e6, 16M, 4Ki"},
    {NULL, "sizes", "FROM..TO", TAKES_SIZES, "such as 1k..16M, 100..1000:100 or 64,100,256"},
    {NULL, "variant", "V", KEY, "a sample's variant: naive, tuned (the default), … or all"},
    {NULL, "kernel", "NAME", KEY, "which kernel, where a file has several"},
    {NULL, "source", "FILE", KEY, "your edit of a sample, checked by its reference"},
    {NULL, "code", "TEXT", KEY, "the source itself, in place of a file"},
    {"Searching", "param", "NAME=V1,V2,…", TAKES_SEARCH,
     "a define, and the values to try; give it once for each"},
    {NULL, "budget", "SECONDS", TAKES_SEARCH, "for the whole search (default 30; 0 for no limit)"},
    {"Arguments", "arg", "NAME=VALUE", KEY,
     "a formula in i, [1,2,3], random, random(LO,HI) or @FILE"},
    {NULL, "count", "NAME=F[,F]", KEY, "elements of a buffer or of local memory; W,H in 2-D"},
    {NULL, "bind", "NAME=ARRAY", KEY, "pass the array of another name"},
    {NULL, "seed", "N", KEY, "for random inputs (default 1)"},
    {NULL, "slack", "N", KEY, "spare elements after each guessed count"},
    {"Launching", "global", "F[,F[,F]]", KEY, "the range of work-items"},
    {NULL, "local", "F[,F[,F]]", KEY, "the work-group's size"},
    {NULL, "offset", "F[,F[,F]]", KEY, "where the range starts"},
    {NULL, "launches", "N", KEY, "launches in one run"},
    {NULL, "swap", "A,B", KEY, "exchange two arrays between launches"},
    {NULL, "repeat", "N", KEY, "timed runs, each from fresh inputs (default: a few)"},
    {NULL, "transfer", "HOW", KEY, "auto, copy, pinned or map"},
    {NULL, "timeout", "SECONDS", TAKES_DEVICE, "for one launch (default 30; 0 for none)"},
    {"Building", "define", "NAME[=V]", KEY, "define a macro; formulas see numeric ones"},
    {NULL, "include", "DIR", KEY, "look for headers there too"},
    {NULL, "options", "TEXT", KEY, "more options for the OpenCL compiler"},
    {"Checking", "expect", "NAME=VALUE", KEY, "what an array must hold, such as c=a[i]+b[i]"},
    {NULL, "expect-sum", "NAME=F", KEY, "what its elements must add up to"},
    {NULL, "against", "KERNEL", KEY, "another kernel of the file, as the reference"},
    {NULL, "against-global", "F,…", KEY, "that kernel's range"},
    {NULL, "against-local", "F,…", KEY, "and its work-group"},
    {NULL, "rtol", "R", KEY, "relative tolerance (default: a few ULP)"},
    {NULL, "atol", "A", KEY, "absolute tolerance"},
    {"Output", "every", "N", KEY, "show every Nth element"},
    {NULL, "save", "NAME=FILE", KEY, "an array after the run: .npy, .csv, .txt, .png or raw"},
    {NULL, "bytes", "F", KEY, "bytes moved by one launch, to show GB/s"},
    {NULL, "flops", "F", KEY, "operations in one launch, to show GFLOP/s"},
    {NULL, "write", "FILE.kiln", TAKES_WRITE, "save the experiment"},
    {NULL, "status", "STATUS", KEY, "what “kiln test” is to expect of the saved file"},
    {NULL, "plot", "FILE", TAKES_PLOT, "draw a chart, as .svg or .png"},
    {NULL, "chart", "NAME", TAKES_CHART, "which chart; see below"},
    {NULL, "dark", NULL, TAKES_PLOT, "draw it on a dark background"},
    {NULL, "report", "FILE.html", TAKES_REPORT, "one page with the results, plots and source"},
    {NULL, "title", "TEXT", KEY, "a name to show, as on a report"},
    {NULL, "asm", NULL, TAKES_ASM, "also show the driver's PTX, IR or assembly"},
    {NULL, "json", NULL, TAKES_JSON, "one JSON document, whatever the outcome"},
    {NULL, "csv", NULL, TAKES_CSV, "a table for a spreadsheet"},
};

enum {
    FIRST_FLAG = 256
}; /* getopt's codes for long options */

void options_print_help(option_set accepted, const char *const *hidden)
{
    const char *heading = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        const flag *option = &flags[i];
        heading = option->heading ? option->heading : heading;
        if (!(option->needs & accepted) || (hidden && g_strv_contains(hidden, option->word)))
            continue;
        if (heading)
            terminal_print(stdout, STYLE_BOLD, "\n%s\n", heading);
        heading = NULL;
        const char letter = kiln_key_letter(option->word);
        g_autofree char *usage = g_strjoin(" ", option->word, option->operand, NULL);
        const int width = 20 + (int)(strlen(usage) - (size_t)g_utf8_strlen(usage, -1));
        terminal_print(stdout, STYLE_PLAIN, "  %c%c%c --%-*s %s\n", letter ? '-' : ' ',
                       letter ? letter : ' ', letter ? ',' : ' ', width, usage, option->help);
    }
}

static bool set_key(kiln_experiment *experiment, const flag *option, const char *value,
                    kiln_error *error)
{
    const bool define = strcmp(option->word, "define") == 0;
    if (define || g_str_has_prefix(option->operand, "NAME=")) {
        const char *equals = strchr(value, '=');
        if (!equals && !define)
            return kiln_refuse(error, "--%s takes %s, not “%s”.", option->word, option->operand,
                               kiln_format_excerpt(value).text);
        g_autofree char *name = g_strstrip(g_strndup(value, strcspn(value, "=")));
        g_autofree char *key = g_strjoin(".", option->word, name, NULL);
        const char *empty = define ? "/**/" : ""; /* -DNAME= defines it as nothing */
        return kiln_experiment_set(experiment, key,
                                   !equals     ? "1"
                                   : equals[1] ? equals + 1
                                               : empty,
                                   error);
    }
    const char *earlier = kiln_experiment_get(experiment, option->word);
    const char *joint = strcmp(option->word, "include") == 0   ? ";"
                        : strcmp(option->word, "options") == 0 ? " "
                                                               : NULL;
    g_autofree char *joined =
        earlier && joint ? g_strconcat(earlier, joint, value, NULL) : g_strdup(value);
    return kiln_experiment_set(experiment, option->word, joined, error);
}

static bool apply(options *parsed, const flag *option, const char *value, kiln_error *error)
{
    switch (option->needs) {
    case TAKES_JSON: parsed->form = OUTPUT_JSON; return true;
    case TAKES_CSV:
        parsed->form = parsed->form == OUTPUT_JSON ? OUTPUT_JSON : OUTPUT_CSV;
        return true;
    case TAKES_ASM: parsed->wants_asm = true; return true;
    case TAKES_WRITE: /* a slip could overwrite the kernel itself */
        parsed->write_path = value;
        return kiln_file_has_extension(value, ".kiln") ||
               kiln_refuse(error, "--write takes a name that ends in .kiln, not %s.", value);
    case TAKES_SIZES: parsed->sizes = value; return true;
    case TAKES_CHART: parsed->chart = value; return true;
    case TAKES_PLOT:
        parsed->is_dark |= !option->operand;
        parsed->plot_path = option->operand ? value : parsed->plot_path;
        return true;
    case TAKES_REPORT: parsed->report_path = value; return kiln_report_check_path(value, error);
    case TAKES_SEARCH:
        if (strcmp(option->word, "budget") == 0)
            parsed->budget = value;
        else
            g_ptr_array_add(parsed->params, (void *)value);
        return true;
    default: return set_key(parsed->flags, option, value, error);
    }
}

static const flag *flag_for(int code)
{
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        if (code == FIRST_FLAG + (int)i || code == kiln_key_letter(flags[i].word))
            return &flags[i];
    return NULL;
}

static bool take(options *parsed, int code, char **argv, kiln_error *error)
{
    if (code == 'h')
        return parsed->wants_help = true;
    if (code == ':')
        return kiln_refuse(error, "%s needs a value: %s.", argv[optind - 1],
                           flag_for(optopt)->operand);
    if (code != '?')
        return apply(parsed, flag_for(code), optarg, error);
    const char letter[] = {'-', (char)optopt, '\0'};
    return kiln_refuse(
        error, "%s is not an option of this command. See “kiln %s --help”.",
        kiln_format_excerpt(optopt > 0 && optopt < FIRST_FLAG ? letter : argv[optind - 1]).text,
        argv[0]);
}

static bool take_folder(options *parsed, const char *command, kiln_error *error)
{
    const size_t least = kiln_experiment_get(parsed->flags, "code") ? 1 : 2;
    if (parsed->operand_count < least || !*parsed->operands[parsed->operand_count - 1])
        return kiln_refuse(error, "Name a target and then a folder, as in “kiln %s vadd my-vadd”.",
                           command);
    parsed->folder = parsed->operands[--parsed->operand_count];
    return true;
}

static bool check_operands(options *parsed, const char *command, option_set accepted,
                           kiln_error *error)
{
    if (accepted & TAKES_FOLDER && !take_folder(parsed, command, error))
        return false;
    const size_t most = accepted & TAKES_PATHS ? SIZE_MAX : accepted & TAKES_EXPERIMENT ? 1 : 0;
    if (parsed->operand_count > most)
        return kiln_refuse(error, "“%s” is one word too many. See “kiln %s --help”.",
                           kiln_format_excerpt(parsed->operands[most]).text, command);
    if (parsed->operand_count > 0 || most == 0 || kiln_experiment_get(parsed->flags, "code"))
        return true;
    return kiln_refuse(
        error, most > 1 ? "Name a .kiln file, a folder of them, or a lesson."
                        : "Name a sample, a lesson, a .cl file or a .kiln file. See “kiln list”.");
}

/* Only "run" leaves arrays to save. An export is told so in a note, as for a file's key. */
static bool check_save(const options *parsed, const char *command, kiln_error *error)
{
    return !kiln_experiment_text(parsed->flags, KILN_KEY_SAVE, NULL) ||
           g_str_equal(command, "run") || g_str_equal(command, "export") ||
           kiln_refuse(error, "--save needs a single run. Use “kiln run” for that%s.",
                       g_str_equal(command, "tune") ? ", on the winner that --write keeps" : "");
}

static bool check_plot(const options *parsed, kiln_error *error)
{
    if (!parsed->plot_path)
        return (!parsed->chart && !parsed->is_dark) ||
               kiln_refuse(error, "--%s needs --plot FILE.", parsed->chart ? "chart" : "dark");
    kiln_plot_format format;
    return kiln_plot_format_for(parsed->plot_path, &format, error) &&
           kiln_file_check_writable(parsed->plot_path, error);
}

bool options_parse(int argc, char **argv, option_set accepted, options *parsed, kiln_error *error)
{
    struct option words[G_N_ELEMENTS(flags) + 2] = {{"help", no_argument, NULL, 'h'}};
    g_autoptr(GString) letters = g_string_new(":h");
    for (size_t i = 0, count = 1; i < G_N_ELEMENTS(flags); i++) {
        if (!(flags[i].needs & accepted))
            continue;
        words[count++] =
            (struct option){flags[i].word, flags[i].operand ? required_argument : no_argument, NULL,
                            FIRST_FLAG + (int)i};
        if (kiln_key_letter(flags[i].word))
            g_string_append_printf(letters, "%c:", kiln_key_letter(flags[i].word));
    }

    *parsed = (options){.flags = kiln_must(kiln_experiment_new()),
                        .typed = kiln_command_from_words(argv),
                        .params = g_ptr_array_new_null_terminated(0, NULL, TRUE)};
    bool ok = true; /* read on after a mistake: a later --json says how to report it */
    for (int code; (code = getopt_long(argc, argv, letters->str, words, NULL)) != -1;)
        ok = take(parsed, code, argv, ok ? error : NULL) && ok;
    parsed->operands = argv + optind;
    parsed->operand_count = (size_t)(argc - optind);
    g_autofree char *folder = g_get_current_dir();
    kiln_experiment_make_absolute(parsed->flags, folder);
    return parsed->wants_help ||
           (ok && check_plot(parsed, error) && check_save(parsed, argv[0], error) &&
            check_operands(parsed, argv[0], accepted, error));
}

void options_clear(options *parsed)
{
    g_clear_pointer(&parsed->flags, kiln_experiment_free);
    g_clear_pointer(&parsed->typed, g_free);
    g_clear_pointer(&parsed->params, g_ptr_array_unref);
}

static bool put_flags(const options *parsed, kiln_experiment *experiment, kiln_error *error)
{
    if (kiln_experiment_text(parsed->flags, KILN_KEY_SOURCE, NULL))
        kiln_experiment_drop(experiment, KILN_KEY_CODE); /* or that would be built instead */
    return kiln_experiment_overlay(experiment, parsed->flags, error);
}

kiln_experiment *options_experiment(const options *parsed, const char *target, kiln_error *error)
{
    g_autoptr(kiln_experiment) experiment =
        target ? kiln_target_load_one(target, error) : kiln_must(kiln_experiment_new());
    return experiment && put_flags(parsed, experiment, error) ? g_steal_pointer(&experiment) : NULL;
}

GPtrArray *options_batch(const options *parsed, kiln_client *client, kiln_error *error)
{
    if (parsed->operand_count == 0)
        return kiln_client_expand(client, parsed->flags, terminal_watch());
    g_autoptr(GPtrArray) named = kiln_target_load(parsed->operands[0], error);
    if (!named)
        return NULL;
    g_autoptr(GPtrArray) batch = kiln_experiments_new();
    for (guint i = 0; i < named->len; i++) {
        if (!put_flags(parsed, named->pdata[i], error))
            return NULL;
        g_ptr_array_extend_and_steal(batch,
                                     kiln_client_expand(client, named->pdata[i], terminal_watch()));
    }
    return g_steal_pointer(&batch);
}
