/* What a watched program and Kiln share while it runs. The ledger is one mapping of a fixed size
 * for all its processes, so it does not grow with the launches, and it outlasts a crash. */
#pragma once

#include <pthread.h>
#include <semaphore.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define KILN_LEDGER_VARIABLE "KILN_CAPTURE_LEDGER"

enum {
    KILN_LEDGER_NAME = 256,
    KILN_LEDGER_KERNELS = 8192,
    KILN_LEDGER_SHAPES = 8,
    KILN_LEDGER_TIMES = 1024,
    KILN_LEDGER_SPANS = 100000,
    KILN_LEDGER_FAILURES = 256,
    KILN_LEDGER_CHOICES = 64,
    KILN_LEDGER_QUESTIONS = 256,
    /* Timing costs more than a short launch does on a GPU. So after so many with one range, only
     * one in KILN_LEDGER_STRIDE is timed, and stands for that many. */
    KILN_LEDGER_ALL_TIMED = 10000,
    KILN_LEDGER_STRIDE = 16,
};

/* Why a launch was not saved. */
typedef enum {
    KILN_OBSTACLE_NONE,
    KILN_OBSTACLE_BINARY,
    KILN_OBSTACLE_INTERMEDIATE,
    KILN_OBSTACLE_BUILT_IN,
    KILN_OBSTACLE_UNSEEN_PROGRAM,
    KILN_OBSTACLE_SVM,
    KILN_OBSTACLE_PIPE,
    KILN_OBSTACLE_ARGUMENTS, /* too many, or too large */
    KILN_OBSTACLE_LIMIT,
    KILN_OBSTACLE_DISK,
    KILN_OBSTACLE_UNREADABLE,
} kiln_obstacle;

typedef enum {
    KILN_ACTIVITY_LAUNCH,
    KILN_ACTIVITY_UPLOAD,
    KILN_ACTIVITY_DOWNLOAD,
    KILN_ACTIVITY_COPY, /* or fill, on the device */
    KILN_ACTIVITY_MAP,
    KILN_ACTIVITY_BUILD,
    KILN_ACTIVITY_COUNT,
} kiln_activity;

typedef struct {
    size_t global[3]; /* zeros after the rank */
    size_t local[3];
    size_t launches;
    uint64_t total_ns;
    bool was_tried; /* for a shot */
} kiln_ledger_shape;

/* A kernel of one program. The first entry of a name numbers the launches of all that have it. */
typedef struct {
    char name[KILN_LEDGER_NAME];
    size_t program; /* as Kiln answered for its recipe; 0 without one */
    size_t first;
    size_t named_launches;
    size_t launches;
    size_t ended;
    size_t shots; /* of new shapes */
    kiln_obstacle obstacle;
    bool is_sampled;
    uint64_t total_ns;
    size_t timed;
    kiln_ledger_shape shapes[KILN_LEDGER_SHAPES];
    float times[KILN_LEDGER_TIMES]; /* an even sample of them */
} kiln_ledger_kernel;

typedef struct {
    size_t count;
    size_t bytes;
    uint64_t total_ns;
} kiln_ledger_tally;

typedef struct {
    kiln_activity activity;
    uint32_t kernel;
    uint32_t process;
    uint32_t lane;     /* the queue's number in its process, from 1; 0 for the host */
    uint64_t start_ns; /* by CLOCK_MONOTONIC */
    uint64_t duration_ns;
    size_t bytes;
} kiln_ledger_span;

typedef struct {
    char call[48];
    char kernel[KILN_LEDGER_NAME]; /* may be empty */
    int code;
    size_t count;
} kiln_ledger_failure;

typedef struct {
    /* From Kiln: */
    char spool[4096]; /* the folder of recipes and shots */
    char wanted_names[KILN_LEDGER_CHOICES][KILN_LEDGER_NAME];
    size_t wanted_name_count;
    size_t wanted_launches[KILN_LEDGER_CHOICES];
    size_t wanted_launch_count;

    /* A process rings after it has raised `asked`, and Kiln raises `served` to that once it has
     * read the recipes and tidied the shots. */
    sem_t doorbell;
    _Atomic size_t asked;
    _Atomic size_t served;
    _Atomic bool is_closed;
    size_t answers[KILN_LEDGER_QUESTIONS]; /* a recipe's program, by its number */

    _Atomic size_t processes; /* that loaded the layer */
    _Atomic bool was_called;
    _Atomic size_t recipes;
    _Atomic size_t shots;
    _Atomic int64_t disk_left;
    _Atomic int64_t precautions_left; /* bytes */

    pthread_mutex_t lock;     /* for the rest */
    size_t unlisted_launches; /* of kernels past the table's end */
    kiln_ledger_tally tallies[KILN_ACTIVITY_COUNT];
    size_t failure_count;
    kiln_ledger_failure failures[KILN_LEDGER_FAILURES];
    size_t span_count; /* all there were, of which the first are kept */
    kiln_ledger_span spans[KILN_LEDGER_SPANS];
    size_t kernel_count;
    kiln_ledger_kernel kernels[KILN_LEDGER_KERNELS];
} kiln_ledger;

/* The range of a typical launch: among the common ones, that which took the most time. */
static inline const kiln_ledger_shape *kiln_ledger_typical(const kiln_ledger_kernel *kernel)
{
    const kiln_ledger_shape *commonest = kernel->shapes;
    for (size_t i = 1; i < KILN_LEDGER_SHAPES; i++)
        commonest =
            kernel->shapes[i].launches > commonest->launches ? &kernel->shapes[i] : commonest;
    const kiln_ledger_shape *best = commonest;
    for (size_t i = 0; i < KILN_LEDGER_SHAPES; i++)
        if (2 * kernel->shapes[i].launches >= commonest->launches &&
            kernel->shapes[i].total_ns > best->total_ns)
            best = &kernel->shapes[i];
    return best;
}
