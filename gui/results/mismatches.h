/* Finding an array's wrong elements, however many there are. It blocks, so it is for a lane. */
#pragma once

#include "workbench/client/client.h"

typedef struct {
    kiln_ticket ticket;
    const char *array;
    size_t length; /* the array's */
    size_t place;
    size_t before; /* how many of those before `place` come first */
    size_t most;   /* in all */
} KilnMismatchSearch;

/* Of size_t, ascending: the wrong indices nearest the place. NULL once the arrays are gone. */
GArray *kiln_mismatches_find(kiln_client *client, const KilnMismatchSearch *search,
                             const kiln_watch *watch);
