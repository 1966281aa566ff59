/* A tuning's candidates as a table, the fastest first.
 *
 * Signals: "picked" when the selection changes. */
#pragma once

#include "workbench/tune/outcome.h"

#include <adwaita.h>

#define KILN_TYPE_RANKING (kiln_ranking_get_type())
G_DECLARE_FINAL_TYPE(KilnRanking, kiln_ranking, KILN, RANKING, AdwBin)

/* What the table shows of a tuning at one moment. It may be made on any thread. */
typedef struct KilnStandings KilnStandings;

KilnStandings *kiln_standings_new(const kiln_tuning *tuning);
void kiln_standings_free(KilnStandings *standings);

/* Selects the first row. NULL empties the table. */
void kiln_ranking_show(KilnRanking *self, const KilnStandings *standings);

/* The candidate's index, or GTK_INVALID_LIST_POSITION. */
guint kiln_ranking_get_selected(KilnRanking *self);
