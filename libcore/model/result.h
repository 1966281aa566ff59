/* Making a result. Its texts and lists live in its own pool. */
#pragma once

#include "base/pool.h"

#include <kiln/result.h>
#include <math.h>

typedef enum {
    KILN_BOUND_UNKNOWN,
    KILN_BOUND_BANDWIDTH,
    KILN_BOUND_ARITHMETIC,
} kiln_bound;

/* NULL when unknown. */
const char *kiln_bound_name(kiln_bound bound);

/* A run beside the device's measured peak. */
typedef struct {
    kiln_bound bound;   /* the peak of which it has the larger share */
    double share;       /* of that peak; 1 is all of it */
    bool cached;        /* the arrays fit in a cache, so the memory's peak is not their limit */
    double gb_per_s;    /* the two peaks */
    double gflop_per_s; /* for doubles when an array holds them */
} kiln_peak_share;

#define KILN_NO_SHARE ((kiln_peak_share){KILN_BOUND_UNKNOWN, NAN, false, NAN, NAN})

/* Why a result has its status, where code acts on that. */
typedef enum {
    KILN_CAUSE_UNSTATED,
    KILN_CAUSE_CHECKER_TIMED_OUT,
    KILN_CAUSE_CHECKER_CUT_SHORT, /* by the meter, between work-groups, with no fault found */
    KILN_CAUSE_UNSET_UNCHECKED,   /* the checker looked for all other faults, and found none */
    KILN_CAUSE_NO_BASELINE,       /* the worker that kept it has been replaced */
    KILN_CAUSE_REFERENCE,         /* it failed, or gave NaN or infinity */
    KILN_CAUSE_MISSING,           /* all that both wrote agrees, but the kernel wrote less */
    KILN_CAUSE_SURPLUS,           /* or more */
    KILN_CAUSE_PARTIAL_RESULTS,   /* which follow the work-groups, and have another sum */
    KILN_CAUSE_SAVE_NEEDS_CONSENT,
    KILN_CAUSE_BAD_ADDRESS,    /* crashed it during a launch */
    KILN_CAUSE_GUESSED_VALUES, /* the checker's only faults may come from an array's */
    KILN_CAUSE_LOCAL_OVERRUN,  /* one of the checker's faults is an access outside a local array */
    KILN_CAUSE_CAP,            /* the launches reached it, and "until" was still false */
    KILN_CAUSE_UNMET_REQUIREMENT, /* the device lacks what "requires" names */
    KILN_CAUSE_LIMIT,             /* one of its "limit" keys, and not its output */
    KILN_CAUSE_KILLED,            /* its worker was, from outside */
    KILN_CAUSE_MACHINE,           /* another one could not be reached, or was lost */
} kiln_cause;

typedef enum {
    KILN_SIZE_STATED,   /* by the experiment or its sample */
    KILN_SIZE_INFERRED, /* from data, a count, an argument or the range */
    KILN_SIZE_FREE,     /* nothing led to it */
} kiln_size_origin;

/* What its text says of the kernels under test, or of the reference, for choosing other runs. */
typedef struct {
    size_t dimensions; /* 0 when there is no such kernel, or when steps have ranges of their own */
    size_t
        granule[3]; /* a range of this multiple suits each step's work-group; zeros without one */
    size_t room[3]; /* this and the next are a kiln_group_hint's */
    size_t numbers[4];
    bool uses_groups;
    bool suits_any_group;
    bool names_its_group;
    bool has_group_for_each; /* it finds its element, or its row, by the group's id alone */
    bool shares_memory;      /* within a work-group */
    bool strides;            /* over the range */
    bool uses_atomics;
    bool takes_tickets; /* see kiln_habits */
    bool takes_integers;
    bool computes_wide;  /* in long or double */
    bool follows_inputs; /* their function made a plane that is not n by n */
} kiln_traits;

/* How far a kernel reads or writes into an array. */
typedef struct {
    const char *name;
    size_t extent; /* elements */
} kiln_footprint;

/* Of a parameter that takes a buffer or an image: which settings apply to it. */
typedef struct {
    const char *name;
    const char *argument; /* that it is passed */
    const char *declared; /* its type in the source */
    bool is_read_only;
    bool takes_type;   /* it is declared to point to bytes */
    const char *pixel; /* an image's format, else NULL */
    size_t size[3];    /* as in kiln_image_form */
} kiln_parameter_facts;

/* How NumPy would describe an argument that is a struct, or an array of them. */
typedef struct {
    const char *name;
    const char *dtype;
} kiln_record_type;

/* The work-item that one of a check's diagnostics is about. */
typedef struct {
    size_t diagnostic;
    const char *kernel; /* NULL unless there are several */
    size_t item[3];
} kiln_culprit;

/* What is passed by value, as "arg.NAME" could set it in any other experiment. */
typedef struct {
    const char *name;
    const char *numbers;
} kiln_passed_value;

/* The times of a race: see workbench/result/race.h. */
typedef struct {
    const size_t *run_ns;
    size_t run_count;
    const size_t *launch_ns; /* the median launch of each run */
    size_t launch_count;
    bool shares_buffers;
} kiln_laps;

/* What is no part of the public result. */
typedef struct {
    kiln_cause cause;
    kiln_size_origin size_origin;
    bool breaks_assumption;
    bool has_until;
    bool follows_launch; /* a scalar or a range does */
    bool is_cold;
    bool may_print;            /* a kernel of the plan mentions printf */
    size_t planned_note_count; /* the first so many notes were known before the run */
    size_t retried_count;      /* the last so many guesses are what a retry changed */
    kiln_traits tested;
    kiln_traits reference;
    const char *form;         /* of a sample, by its name; else NULL */
    const char *form_defines; /* see kiln_form_choice */
    const char *inputs_take;  /* see kiln_plan for both */
    const char *reference_takes;
    const kiln_guess *second_guesses; /* see kiln_plan */
    size_t second_guess_count;
    const kiln_footprint *footprints; /* only when asked for */
    size_t footprint_count;
    const kiln_parameter_facts *parameters;
    size_t parameter_count;
    const kiln_record_type *record_types; /* only from a worker's inspection */
    size_t record_type_count;
    const kiln_passed_value *passed_values; /* likewise */
    size_t passed_value_count;
    kiln_laps laps;
    const char *missing_header; /* as a failed build's #include names it; or NULL */
    const char *missing_names;  /* a name list of what nothing in that build defines; or NULL */
    const char *printed;        /* the kernel's printf */
    const char *driver_code;    /* NULL unless asked for and to be had */
    kiln_peak_share peak;
    const kiln_culprit *culprits;
    size_t culprit_count;
    const char *checked; /* a check's experiment as it ran, in a file's form; else NULL */
    bool has_matched;    /* a check's outputs did, whatever its faults */
    size_t instructions; /* that a metered check ran; else 0 */
    bool is_unfinished;  /* the meter ended it */
    bool wore_checker;   /* out, so that the next check needs a new worker */
    const struct kiln_costs *costs; /* these two: see workbench/inside/ */
    const struct kiln_trace *trace;
    bool is_work_counted; /* a speed rests on a profile's count */
} kiln_extras;

/* Released with the result. */
typedef struct {
    void *object;
    void (*release)(void *object);
} kiln_attachment;

/* What every kiln_result is the start of. */
typedef struct {
    kiln_result result;
    kiln_extras extras;
    kiln_pool pool;
    kiln_attachment arrays;  /* only from kiln_run(), for kiln_result_read() */
    kiln_attachment sources; /* only in a front end: see workbench/bundle/snapshot.h */
} kiln_whole_result;

/* Status KILN_RAN, empty texts and unknown times. NULL when memory runs out. */
kiln_result *kiln_result_new(void);
kiln_pool *kiln_result_pool(kiln_result *result);
const kiln_extras *kiln_result_extras(const kiln_result *result);
kiln_extras *kiln_result_edit_extras(kiln_result *result);

/* Takes the error's status, message and setting, and forgets any speeds. */
void kiln_result_fail(kiln_result *result, const kiln_error *error);
void kiln_result_set_device(kiln_result *result, const kiln_device *device);
void kiln_result_add_note(kiln_result *result, const char *format, ...) KILN_PRINTF(2, 3);
void kiln_result_add_diagnostic(kiln_result *result, kiln_diagnostic diagnostic);

/* Adds a copy to a list in `pool`. */
void kiln_guesses_add(kiln_pool *pool, const kiln_guess **guesses, size_t *count, kiln_guess guess);

/* NULL when there is none. */
const kiln_guess *kiln_result_guess(const kiln_result *result, const char *setting);
const kiln_argument *kiln_result_argument(const kiln_result *result, const char *name);
const kiln_output *kiln_result_output(const kiln_result *result, const char *name);
/* Of the first parameter that is passed that array. */
const kiln_parameter_facts *kiln_result_parameter(const kiln_result *result, const char *argument);

/* A struct is among the arguments, followed by its fields, and among the outputs, after them. As an
 * output it only sums them up, and its samples are bytes. */
bool kiln_argument_is_field(const kiln_argument *argument);
bool kiln_result_has_fields(const kiln_result *result, const char *name);
/* The numbers in each element of that array: at least 1. */
size_t kiln_result_components(const kiln_result *result, const char *name);

/* What its buffers and images hold, without their slack. */
size_t kiln_result_array_bytes(const kiln_result *result);
