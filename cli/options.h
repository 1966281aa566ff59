/* Reading a command's options. Those that describe an experiment are its keys, as flags. */
#pragma once

#include "workbench/client/client.h"

typedef enum {
    OUTPUT_TEXT,
    OUTPUT_JSON,
    OUTPUT_CSV,
} output_form;

/* What a command accepts, besides --help. */
typedef enum {
    TAKES_JSON = 1 << 0,
    TAKES_CSV = 1 << 1,
    TAKES_DEVICE = 1 << 2,
    TAKES_EXPERIMENT = 1 << 3, /* a target, and every key */
    TAKES_PATHS = 1 << 4,
    TAKES_WRITE = 1 << 5,
    TAKES_ASM = 1 << 6,
    TAKES_SEARCH = 1 << 7,
    TAKES_FOLDER = 1 << 8, /* as the last operand */
    TAKES_REPORT = 1 << 9,
    TAKES_SIZES = 1 << 10,
    TAKES_PLOT = 1 << 11,
    TAKES_CHART = 1 << 12,
} option_set;

typedef struct {
    bool wants_help;
    output_form form;
    bool wants_asm;
    const char *write_path;
    const char *report_path;
    char *typed; /* the whole command */
    const char *budget;
    const char *sizes;
    const char *plot_path;
    const char *chart;
    bool is_dark;
    GPtrArray *params;      /* of texts, then NULL */
    kiln_experiment *flags; /* only what the options set, with absolute paths */
    const char *folder;
    char **operands;
    size_t operand_count;
} options;

/* `argv` starts with the command's name. `parsed->form` is right even after a failure. */
bool options_parse(int argc, char **argv, option_set accepted, options *parsed, kiln_error *error);
void options_clear(options *parsed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(options, options_clear)

/* The target's experiment, with the options on top. */
kiln_experiment *options_experiment(const options *parsed, const char *target, kiln_error *error);
/* The same for each run that is asked for: a lesson's comparison, "all" devices, "all" variants. */
GPtrArray *options_batch(const options *parsed, kiln_client *client, kiln_error *error);

/* `hidden` ends with NULL, or is NULL. */
void options_print_help(option_set accepted, const char *const *hidden);
