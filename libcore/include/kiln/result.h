/* What came of an experiment, as read-only data. Everything in it belongs to the result. Strings
 * are never NULL unless noted; a time or a speed that is unknown is NaN. Any thread may read a
 * result; freeing one uses its context, which is for one thread at a time. */
#ifndef KILN_RESULT_H
#define KILN_RESULT_H

#include <kiln/launch.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum kiln_value_kind {
    KILN_VALUE_NONE,     /* there is no reference, or the element was never written */
    KILN_VALUE_SIGNED,   /* in `integer`, from any integer type but ulong */
    KILN_VALUE_UNSIGNED, /* in `natural`, from a ulong */
    KILN_VALUE_FLOAT,    /* in `real`, from a float or a half */
    KILN_VALUE_DOUBLE,   /* in `real` */
} kiln_value_kind;

/* One number of any element type, exactly. */
typedef struct kiln_value {
    kiln_value_kind kind;
    union {
        int64_t integer;
        uint64_t natural;
        double real;
    };
} kiln_value;

/* Indices count components in an array of vectors, and bytes in an array of structs. Each field of
 * a struct is an argument and an output of its own too, named like "out.x". */
typedef struct kiln_element {
    size_t index;
    kiln_value value;
    kiln_value expected;
    bool mismatch;
} kiln_element;

/* What a comparison allowed, and why. */
typedef struct kiln_allowance {
    /* "exact", "ulps", "levels", "set", "double" or "nudged"; NULL without a reference */
    const char *method;
    const char *reason; /* a sentence; NULL likewise */
    double rtol;        /* this share of a value, or of the terms behind it */
    double atol;        /* and this much; where it was measured, the largest difference excused */
} kiln_allowance;

typedef struct kiln_output {
    const char *name;
    const char *type;
    size_t count; /* elements */
    double sum;
    const char *text; /* the start of a byte array that holds text, else NULL */
    bool checked;     /* against a reference */
    size_t mismatches;
    double largest_error;
    size_t unwritten;
    size_t nans;
    size_t infinities;
    const kiln_element *samples; /* the first, the last, a few between, and the first mismatches */
    size_t sample_count;
    kiln_allowance tolerance;
} kiln_output;

typedef enum kiln_parameter_kind {
    KILN_PARAMETER_VALUE,
    KILN_PARAMETER_GLOBAL,
    KILN_PARAMETER_CONSTANT,
    KILN_PARAMETER_LOCAL,
    KILN_PARAMETER_IMAGE,
    KILN_PARAMETER_SAMPLER,
} kiln_parameter_kind;

/* What a kernel's argument was given. */
typedef struct kiln_argument {
    const char *name;
    kiln_parameter_kind kind;
    const char *type;  /* of one element, with typedefs resolved */
    const char *value; /* as "arg.NAME" takes it; NULL for local memory and pure outputs */
    size_t count;      /* elements; 0 for what is passed by value */
    size_t components; /* of one element */
} kiln_argument;

/* A setting that Kiln chose because the experiment left it out. */
typedef struct kiln_guess {
    const char *setting; /* the key that overrides it */
    const char *value;
    const char *reason;
} kiln_guess;

typedef enum kiln_severity {
    KILN_SEVERITY_ERROR,
    KILN_SEVERITY_WARNING,
    KILN_SEVERITY_NOTE,
} kiln_severity;

typedef struct kiln_diagnostic {
    const char *file;
    size_t line;   /* from 1; 0 when unknown */
    size_t column; /* in bytes, from 1; 0 when unknown */
    kiln_severity severity;
    const char *text;
} kiln_diagnostic;

typedef struct kiln_kernel_summary {
    const char *name;
    const char *signature;
    size_t largest_work_group;
    size_t work_group_multiple;
    size_t required_work_group[3]; /* zeros unless declared */
    size_t local_memory;           /* bytes, without local arguments */
    size_t private_memory;
} kiln_kernel_summary;

/* Nanoseconds. */
typedef struct kiln_times {
    double build;
    double upload;
    double kernel; /* the median launch */
    double kernel_min;
    double kernel_max;
    double total; /* the median run: its first launch's start to its last one's end */
    double download;
    double host; /* a sample's reference: one launch's work, on one core */
} kiln_times;

typedef struct kiln_result {
    kiln_status status;
    const char *message;
    const char *setting; /* the key at fault, or NULL */
    const char *kernel;
    const char *variant; /* NULL unless a sample ran */
    size_t n;
    kiln_device device; /* its id is NULL when none was opened */
    kiln_range range;   /* of the first step; in a sample, of its main kernel */
    size_t launches;
    size_t repeats;
    const char *transfer; /* "copy", "pinned" or "map"; NULL when nothing was launched */
    kiln_times time_ns;
    bool host_clock;
    double gb_per_s; /* speeds are known only for a success */
    double gflop_per_s;
    double speedup; /* the host's time over the kernel's */
    const char *build_log;
    const kiln_diagnostic *diagnostics;
    size_t diagnostic_count;
    const char *const *headers; /* the files that the source includes */
    size_t header_count;
    const kiln_kernel_summary *kernels; /* filled by kiln_inspect() */
    size_t kernel_count;
    const kiln_argument *arguments;
    size_t argument_count;
    const kiln_guess *guesses;
    size_t guess_count;
    const char *const *notes; /* worth knowing, yet no fault */
    size_t note_count;
    const kiln_output *outputs; /* the arrays that changed or have a reference */
    size_t output_count;
} kiln_result;

/* Also releases the run's arrays on the device. */
void kiln_result_free(kiln_result *result);

#ifdef __cplusplus
}
#endif

#endif
