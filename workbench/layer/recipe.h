/* A recipe in memory: see spool.h. */
#pragma once

#include "workbench/layer/spool.h"

typedef struct {
    char *bytes;
    size_t size;
    bool is_spoilt; /* for want of memory */
} kiln_recipe;

void kiln_recipe_append(kiln_recipe *recipe, const void *bytes, size_t size);
/* NULL stands for an empty text. */
void kiln_recipe_add(kiln_recipe *recipe, kiln_recipe_entry entry, const char *name,
                     const char *text);
void kiln_recipe_clear(kiln_recipe *recipe);

/* Has Kiln read the headers now, since they may be temporary. Gives its number for the program,
 * which equal ones share; 0 after a failure. */
size_t kiln_recipe_hand_in(const kiln_recipe *recipe);

/* A binary that any process got from a source leads back to it. */
void kiln_recipe_file_under(const kiln_recipe *recipe, const unsigned char *binary, size_t size);
kiln_recipe kiln_recipe_look_up(const unsigned char *binary, size_t size);
