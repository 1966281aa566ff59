/* What an array holds, as a rule from index to value. Any part can be made again at any time, so
 * a run never keeps a second copy of a large array. Indices count components. */
#pragma once

#include "base/formula.h"
#include "model/files.h"
#include "model/layout.h"

typedef enum {
    KILN_CONTENTS_NONE,
    KILN_CONTENTS_BYTE, /* every byte the same */
    KILN_CONTENTS_FORMULA,
    KILN_CONTENTS_RANDOM,
    KILN_CONTENTS_DATA, /* starts again after its end */
    KILN_CONTENTS_DERIVED,
    KILN_CONTENTS_FIELD,  /* of the structs that other contents give the bytes of */
    KILN_CONTENTS_STRUCT, /* bytes, with some fields' own contents laid over them */
} kiln_contents_kind;

typedef struct kiln_contents {
    kiln_contents_kind kind;
    kiln_scalar scalar;
    unsigned char byte;
    const kiln_formula *formula;
    struct {
        uint64_t seed;
        double lowest;
        double step;
        double choices; /* how many steps there are to choose from */
    } random;
    kiln_data data;
    /* Other contents, as their own type holds them. A nudge of 1 moves each value about one ULP of
     * that type away from zero, and a higher one moves each up or down at random. */
    struct {
        const struct kiln_contents *from;
        unsigned nudge;
    } derived;
    struct {
        const struct kiln_contents *of;
        const kiln_leaf *leaf;
    } field;
    struct {
        const kiln_layout *layout;
        const struct kiln_contents *base;          /* whose `data` this has too */
        const struct kiln_contents *const *fields; /* for each leaf; NULL leaves the base's */
    } parts;
} kiln_contents;

/* What reading a value needs. Its `pool` holds formulas and lists. */
typedef struct {
    kiln_pool *pool;
    kiln_type type;
    const kiln_scope *scope;
    uint64_t seed;
    const kiln_files *files;
} kiln_contents_reader;

/* True for "[1,2]" and "@FILE", which bring their own count. */
bool kiln_contents_sets_count(const char *text);

/* Reads a formula, "[1,2]", "cycle[1,2]", "random", "random(LO,HI[,STEP])" or "@FILE". */
bool kiln_contents_parse(const char *text, const kiln_contents_reader *reader,
                         kiln_contents *contents, kiln_error *error);
void kiln_contents_clear(kiln_contents *contents);

/* A formula's value that does not fit the type is refused below index `strict_count`, and
 * saturates from there on. Safe from several threads. */
bool kiln_contents_fill(const kiln_contents *contents, size_t first, size_t count,
                        size_t strict_count, void *values, kiln_error *error);

/* The same, on every core. */
bool kiln_contents_fill_in_parallel(const kiln_contents *contents, size_t first, size_t count,
                                    size_t strict_count, void *values, kiln_error *error);

/* What kiln_contents_fill() does for a field, and for structs that are put together. */
bool kiln_contents_fill_field(const kiln_contents *contents, size_t first, size_t count,
                              size_t strict_count, char *values, kiln_error *error);
bool kiln_contents_fill_struct(const kiln_contents *contents, size_t first, size_t count,
                               size_t strict_count, char *bytes, kiln_error *error);

/* Suits kiln_formula_array; `contents` is a kiln_contents. */
void kiln_contents_gather(const void *contents, const double *indices, size_t count,
                          double *values);
