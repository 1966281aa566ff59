#include "workbench/tune/winner.h"

#include <math.h>

const kiln_candidate *kiln_tuning_front_runner(const kiln_tuning *tuning)
{
    const kiln_candidate *winner = NULL;
    for (guint i = 0; i < tuning->candidates->len; i++) {
        const kiln_candidate *candidate = tuning->candidates->pdata[i];
        if (kiln_candidate_is_ranked(candidate) && (!winner || candidate->rounds > winner->rounds))
            winner = candidate;
    }
    return winner;
}

void kiln_tuning_declare_winner(kiln_tuning *tuning)
{
    kiln_tuning_rank(tuning, NULL);
    const kiln_candidate *untuned = tuning->untuned;
    const kiln_candidate *winner = kiln_tuning_front_runner(tuning);
    if (!winner)
        return;
    if (winner->rounds == untuned->rounds && kiln_candidate_speedup(tuning, winner) <= 1)
        winner = untuned;
    tuning->winner = winner;
    kiln_tuning_rank(tuning, winner);
    if (winner->rounds > 0 && untuned->rounds > 0)
        tuning->gain = kiln_gain_judge(untuned->round_ns, winner->round_ns, winner->rounds);
    else
        tuning->gain = (kiln_gain){winner == untuned ? KILN_GAIN_NONE : KILN_GAIN_UNCONFIRMED,
                                   kiln_candidate_speedup(tuning, winner), NAN, 0};
}
