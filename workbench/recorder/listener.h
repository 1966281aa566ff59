/* What the recorder, a plugin of Oclgrind, tells the worker. It only reports, and runs the
 * work-groups that it is told to. Both C and C++ read this header. */
#pragma once

#include "model/type.h"
#include "workbench/inside/memory.h"

#include <stdint.h>

typedef struct kiln_lexical_scope {
    const struct kiln_lexical_scope *parent; /* NULL for a function's */
} kiln_lexical_scope;

/* Numbers that lie side by side. There are none in what is no number. */
typedef struct {
    kiln_scalar scalar;
    size_t count;
} kiln_numbers;

/* A variable, or one field of it. */
typedef struct {
    const char *name; /* such as "p.x" */
    size_t offset;
    kiln_numbers numbers;
    size_t components; /* of one element */
    size_t columns;    /* elements in a row; 0 unless it has several dimensions */
    bool is_pointer;
    kiln_address_space points_into;
} kiln_variable_part;

typedef enum {
    KILN_DOES_WORK,
    KILN_DOES_NOTHING, /* on a GPU: it only renames a value */
    KILN_DOES_JUMP,    /* without a condition */
    KILN_DOES_CALL,    /* a function of the source */
    KILN_DOES_BUILT_IN,
    KILN_DOES_RETURN,
    KILN_DOES_DECLARE,
} kiln_instruction_kind;

/* Each function's instructions follow one another, in the order of the source. */
typedef struct {
    kiln_instruction_kind kind;
    const char *name;      /* LLVM's opcode, or the function that it calls */
    const char *file;      /* as the compiler knows it */
    uint32_t line, column; /* 0 when unknown */
    const kiln_lexical_scope *scope;
    bool starts_block;
    uint32_t last_source;            /* then, the last instruction that jumps here */
    kiln_numbers result, operand;    /* the first */
    size_t alignment;                /* of a copy of a struct; else 0 */
    size_t reserves;                 /* bytes of private memory */
    int only_component;              /* that is used of a loaded vector, or -1 */
    const kiln_variable_part *parts; /* of what it declares */
    size_t part_count;
    bool is_parameter;
} kiln_instruction;

/* Sizes are 1 past the dimensions. */
typedef struct {
    const kiln_instruction *instructions; /* they last until the listener is replaced */
    size_t instruction_count;
    size_t dimensions;
    size_t global[3], offset[3];
    size_t local[3]; /* the listener may change it, and the last work-groups are then smaller */
} kiln_simulated_kernel;

/* An argument's memory, or a variable's that is not private. */
typedef struct {
    kiln_address_space space;
    uint64_t address;
    size_t bytes;
    int parameter;               /* or -1, and then: */
    kiln_variable_part variable; /* with no numbers where it is made of structs */
    size_t element_size;
} kiln_simulated_array;

typedef struct {
    kiln_move move;
    kiln_address_space space; /* global, local or private */
    uint64_t address;
    size_t size;
    const void *now; /* what is there afterwards; NULL outside every array */
} kiln_simulated_access;

/* Work-items are counted through their group, with x fastest. */
typedef struct {
    size_t group[3];
    size_t first_item, end_item;
} kiln_batch;

typedef enum {
    KILN_GO_ON,
    KILN_GO_TO_NEXT_ITEM,
    KILN_GO_NO_FURTHER, /* in this kernel */
} kiln_direction;

typedef struct kiln_listener kiln_listener;
struct kiln_listener {
    /* See simplify.hh. */
    bool simplifies;
    void (*begin_kernel)(kiln_listener *self, kiln_simulated_kernel *kernel);
    bool (*next_batch)(kiln_listener *self, kiln_batch *batch); /* which also ends the last */
    void (*array)(kiln_listener *self, const kiln_simulated_array *array); /* in the first batch */
    /* A declaration reads its variable. */
    kiln_direction (*execute)(kiln_listener *self, size_t item, uint32_t instruction,
                              const kiln_simulated_access *accesses, size_t count);
    /* A part of an async_work_group_copy(). */
    void (*copy)(kiln_listener *self, uint32_t instruction, const kiln_simulated_access *access);
    void (*barrier)(kiln_listener *self, uint32_t instruction);
    void (*finish_item)(kiln_listener *self, size_t item);
    void (*end_kernel)(kiln_listener *self, const char *failure); /* Oclgrind's, or NULL */
};

/* The plugin's own entry. NULL stops the recording. */
typedef void kiln_listen_fn(kiln_listener *listener);
#define KILN_LISTEN_SYMBOL "kiln_recorder_listen"
