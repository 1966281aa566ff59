/* After the search: the leaders and the untuned settings run in turn, round after round. */
#pragma once

#include "workbench/tune/trial.h"

/* What one round with the present leaders would take; 0 while there is none. */
double kiln_final_round_seconds(const kiln_tuning *tuning);

/* Re-times as far as the budget allows, and settles the winner, the gain and the order. */
void kiln_final_hold(kiln_tuner *tuner);
