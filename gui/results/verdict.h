/* The words of a verdict. */
#pragma once

#include "gui/look.h"
#include "gui/model/standing.h"
#include "gui/model/stresser.h"

typedef struct {
    KilnLook look;
    char *headline;
    char *lead; /* the line under it; may be NULL, as may its tip */
    char *lead_tip;
    char *details;
} KilnVerdict;

void kiln_verdict_clear(KilnVerdict *verdict);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KilnVerdict, kiln_verdict_clear)

KilnVerdict kiln_verdict_before_any(void);
/* Of a run or a check. */
KilnVerdict kiln_verdict_of(KilnOutcome *outcome);
/* The last of those that ended worst, so that a later success hides no failure. */
KilnOutcome *kiln_verdict_choose_worst(const GPtrArray *runs);
/* Of KilnOutcomes that were started together, with the details of `chosen`. */
KilnVerdict kiln_verdict_of_several(const GPtrArray *runs, KilnOutcome *chosen);
KilnVerdict kiln_verdict_of_peak(const kiln_peak *peak);

/* `finding` is NULL while they are being tried. */
void kiln_verdict_add_harder_cases(KilnVerdict *verdict, const kiln_stress *finding);
/* Takes its colour, and says that it is not about what is open, and why. */
void kiln_verdict_mark_earlier(KilnVerdict *verdict, const char *what, KilnStanding standing);
