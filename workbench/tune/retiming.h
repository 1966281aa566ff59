/* After the search: the leaders and the untuned settings run in turn, round after round. */
#pragma once

#include "workbench/tune/tasks.h"

/* What one round with the present leaders would take; 0 while there is none. */
double kiln_retiming_round_seconds(const kiln_tuning *tuning);

/* As far as the budget allows. */
void kiln_tuner_retime_leaders(kiln_tuner *tuner);
