/* Reading what Oclgrind writes to standard error. It exits with 0 whatever it finds. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* In the order in which they are reported: causes before their effects. */
typedef enum {
    KILN_FAULT_BAD_INDEX, /* of a fixed-size array */
    KILN_FAULT_BAD_WRITE,
    KILN_FAULT_BAD_READ,
    KILN_FAULT_PIXEL_WRITE, /* from here to the divisor, they are the prelude's signals */
    KILN_FAULT_PIXEL_READ,
    KILN_FAULT_NORMALIZED_INTEGERS,
    KILN_FAULT_FILTERED_INTEGERS,
    KILN_FAULT_UNNORMALIZED_REPEAT,
    KILN_FAULT_ZERO_DIVISOR,
    KILN_FAULT_COPY_DIVERGENCE,
    KILN_FAULT_DIVERGENCE,
    KILN_FAULT_READ_WRITE_RACE,
    KILN_FAULT_WRITE_WRITE_RACE,
    KILN_FAULT_UNSET_ADDRESS,
    KILN_FAULT_UNSET_BRANCH,
    KILN_FAULT_UNSET_STORE,
    KILN_FAULT_OTHER,
} kiln_fault_kind;

typedef enum {
    KILN_MEMORY_UNKNOWN,
    KILN_MEMORY_GLOBAL, /* constant memory too */
    KILN_MEMORY_LOCAL,
    KILN_MEMORY_PRIVATE,
} kiln_memory_space;

/* An address is a buffer's number and an offset. The prelude signals a fault by writing to the
 * buffer KILN_FIRST_SIGNAL + its kind. For a pixel, the offset is its number of coordinates,
 * followed by KILN_COORDINATE_BITS that they share equally, with x lowest. */
enum {
    KILN_OFFSET_BITS = 48,
    KILN_FIRST_SIGNAL = 0xFF00,
    KILN_COORDINATE_BITS = 45,
};

typedef enum {
    KILN_TOUCH_READ = 1,
    KILN_TOUCH_WRITE = 2,
    KILN_TOUCH_ATOMIC = 4,
} kiln_touch;

/* Who did what, where. Texts are never NULL. */
typedef struct {
    const char *who;   /* "3,0,0": a work-item's global id, or a work-group's */
    const char *group; /* of that work-item */
    const char *instruction;
    const char *arguments; /* of a barrier or a copy: "num_elems=15, src_stride=1, " */
    const char *file;
    const char *source; /* that line's text */
    size_t line;        /* 0 when unknown */
    size_t column;
} kiln_fault_site;

typedef struct {
    kiln_fault_kind kind;
    const char *headline; /* Oclgrind's words */
    const char *kernel;
    const char *detail; /* of a divergence */
    kiln_memory_space space;
    uint64_t buffer; /* the buffer's number within its space */
    int64_t offset;  /* bytes from its start */
    size_t access_size;
    kiln_fault_site sites[2]; /* a race has two */
    /* These two cover every time that it happened at these places. The rest is the first time, or
     * the first between work-groups. */
    size_t count;
    unsigned touches; /* a race's, of kiln_touch */
} kiln_fault;

typedef struct {
    GArray *faults;      /* of kiln_fault, sorted */
    const char *gave_up; /* the reason, or NULL */
    bool cut_short;      /* there were more reports than were written */
    GStringChunk *texts;
} kiln_checker_log;

void kiln_checker_log_read(const char *text, kiln_checker_log *log);
void kiln_checker_log_clear(kiln_checker_log *log);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(kiln_checker_log, kiln_checker_log_clear)

kiln_touch kiln_fault_site_touch(const kiln_fault_site *site);
bool kiln_fault_is_race(const kiln_fault *fault);
/* Of a divergence: all work-items make the same call, but not alike. */
bool kiln_fault_is_about_arguments(const kiln_fault *fault);
bool kiln_fault_spans_groups(const kiln_fault *race);

/* The number of the buffer that an address belongs to. */
uint64_t kiln_checker_buffer_at(uint64_t address);
