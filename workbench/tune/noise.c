#include "workbench/tune/noise.h"

#include <math.h>

/* Rounds in one process share its luck with addresses and clocks, so they cannot show less. */
static const double least_noise = 0.02;

/* Student's t, one-sided at 99.5%, by rounds. That strict, because the winner is the luckiest of
 * several. */
static const double student[KILN_MOST_ROUNDS + 1] = {
    [KILN_FEWEST_ROUNDS] = 9.92, 5.84, 4.60, 4.03, 3.71, 3.50, 3.36};

size_t kiln_median_index(const double *times, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        size_t before = 0;
        for (size_t k = 0; k < count; k++)
            before += times[k] < times[i] || (times[k] == times[i] && k < i);
        if (before == count / 2)
            return i;
    }
    return 0;
}

/* A coarse timer can give a time of 0. */
static double ratio(double untuned, double winner)
{
    return fmax(untuned, 1) / fmax(winner, 1);
}

/* Ratios within a round cancel the machine's drift between rounds. */
static double noise_of(const double *untuned, const double *winner, size_t rounds, double speedup)
{
    const double count = (double)rounds;
    double mean = 0;
    for (size_t i = 0; i < rounds; i++)
        mean += log(ratio(untuned[i], winner[i])) / count;
    double variance = 0;
    for (size_t i = 0; i < rounds; i++)
        variance += pow(log(ratio(untuned[i], winner[i])) - mean, 2) / (count - 1);
    const double flattery = fmax(log(speedup) - mean, 0); /* of the medians, over the rounds */
    return fmax(expm1(student[rounds] * sqrt(variance / count) + flattery), least_noise);
}

kiln_gain kiln_gain_judge(const double *untuned, const double *winner, size_t rounds)
{
    const double speedup = ratio(untuned[kiln_median_index(untuned, rounds)],
                                 winner[kiln_median_index(winner, rounds)]);
    const double noise =
        rounds < KILN_FEWEST_ROUNDS ? NAN : noise_of(untuned, winner, rounds, speedup);
    const kiln_judgement judgement = speedup <= 1          ? KILN_GAIN_NONE
                                     : isnan(noise)        ? KILN_GAIN_UNCONFIRMED
                                     : speedup > 1 + noise ? KILN_GAIN_CLEAR
                                                           : KILN_GAIN_WITHIN_NOISE;
    return (kiln_gain){judgement, speedup, noise, rounds};
}

const char *kiln_judgement_name(kiln_judgement judgement)
{
    static const char *const names[] = {"none", "unconfirmed", "within-noise", "clear"};
    return names[judgement];
}
