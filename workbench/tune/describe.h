/* A tuning in words and as a table, the same in the terminal and the window. */
#pragma once

#include "base/text.h"
#include "workbench/grid.h"
#include "workbench/tune/outcome.h"

/* As options: "-D TILE=16 --local 16,16". Empty for none. */
char *kiln_settings_text(const kiln_experiment *settings);

/* The ranking has a column for the rank, one for each define, then these. */
typedef enum {
    KILN_RANKING_WORK_GROUP,
    KILN_RANKING_TIME,
    KILN_RANKING_SPEEDUP,
    KILN_RANKING_STATUS,
    KILN_RANKING_REMARK,
} kiln_ranking_column;

#define KILN_RANKING_COLUMNS ((size_t)KILN_RANKING_REMARK + 1)

/* The titles, and the cells of the candidate at `index`. A failure has no rank and no time. */
GStrv kiln_ranking_titles(const kiln_tuning *tuning);
GStrv kiln_ranking_row(const kiln_tuning *tuning, guint index);
/* The `most` fastest, with the untuned and the re-timed. `hidden` counts the others that ranked. */
kiln_grid *kiln_ranking_grid(const kiln_tuning *tuning, size_t most, size_t *hidden);

/* A few words on the winner, which it needs: "2.31× as fast as untuned". */
char *kiln_tuning_headline(const kiln_tuning *tuning);

/* Whole sentences: what won and whether that is more than noise; how much was tried; and what the
 * candidates were compared with. The first and the last need a winner. */
char *kiln_tuning_verdict(const kiln_tuning *tuning);
char *kiln_tuning_coverage(const kiln_tuning *tuning);
const char *kiln_tuning_assurance(const kiln_tuning *tuning);
