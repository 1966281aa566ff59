/* The files that the layer leaves for Kiln in the spool. */
#pragma once

#include "model/sampler.h"
#include "workbench/layer/ledger.h"

/* How a program was made, by its number: entries of a kind's letter and two texts, each text ended
 * by a zero byte. */
#define KILN_RECIPE_FILE "%s/recipe-%zu"

typedef enum {
    KILN_RECIPE_OPTIONS = 'o', /* starts a unit: the current folder, and the options */
    KILN_RECIPE_HEADER = 'h',  /* its name and its text */
    KILN_RECIPE_SOURCE = 's',  /* ends the unit: nothing, and the text */
} kiln_recipe_entry;

/* A shot is one launch, with its arrays before and after. The device writes those straight into
 * mapped files, and then the shot's flags, so a crash loses nothing that was finished. */
#define KILN_SHOT_FILE "%s/shot-%zu"
#define KILN_BLOB_FILE "%s/blob-%zu-%zu-%d" /* the shot, the array and its kiln_shot_moment */

enum {
    KILN_BLOB_HEAD = 4096, /* room for the header of a .npy file */
    KILN_SHOT_ARGUMENTS = 256,
    KILN_SHOT_VALUE_BYTES = 32768,
};

typedef enum {
    KILN_BEFORE_LAUNCH,
    KILN_AFTER_LAUNCH,
} kiln_shot_moment;

typedef enum {
    KILN_SHOT_ASKED,
    KILN_SHOT_CANDIDATE,  /* for the typical launch */
    KILN_SHOT_PRECAUTION, /* the inputs alone, in case it never ends */
} kiln_shot_purpose;

typedef enum {
    KILN_GIVEN_NOTHING,
    KILN_GIVEN_VALUE,
    KILN_GIVEN_SIZE, /* and no value: local memory, or a null buffer */
    KILN_GIVEN_SVM,
    KILN_GIVEN_MEMORY, /* this and the next are values that are the handle of one */
    KILN_GIVEN_SAMPLER,
} kiln_given_kind;

typedef struct {
    kiln_given_kind kind;
    size_t size;
    size_t value_at;
    size_t array;
    size_t offset; /* bytes into that */
    size_t length;
    kiln_sampling sampling;
} kiln_shot_argument;

/* An image, or the span of a buffer that overlapping arguments cover. */
typedef struct {
    size_t size;
    bool has_after;
    unsigned channel_order; /* OpenCL's codes; 0 for a buffer */
    unsigned channel_type;
    size_t sides[3]; /* zeros after the rank */
} kiln_shot_array;

typedef struct {
    _Atomic uint32_t reached[2]; /* each kiln_shot_moment, whose arrays are then whole */
    _Atomic bool is_launched;    /* and described */
    kiln_shot_purpose purpose;
    size_t kernel;
    size_t number; /* among the launches of its name, from 1 */
    char platform[KILN_LEDGER_NAME];
    char device[KILN_LEDGER_NAME];
    size_t global[3];
    size_t local[3];
    size_t offset[3];
    size_t argument_count;
    size_t array_count;
    kiln_shot_argument arguments[KILN_SHOT_ARGUMENTS];
    kiln_shot_array arrays[KILN_SHOT_ARGUMENTS];
    unsigned char values[KILN_SHOT_VALUE_BYTES];
} kiln_shot;
