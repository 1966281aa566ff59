#include "judge/allowance.h"

#include "base/error.h"
#include "judge/match.h"

#include <math.h>

/* A larger tolerance would hide mistakes, so none is suggested. */
static const double most_suggested = 0.01;
/* Times the reference's error, from which a kernel's is worth a note. */
static const double far_less_accurate = 16;

static const char *explain_excuse(const kiln_ruling *ruling, const char *what, kiln_pool *pool)
{
    if (ruling->measured != KILN_MEASURED_IN_DOUBLE)
        return kiln_pool_print(
            pool,
            "%s by up to %.2g, which is rounding: moving the inputs by one ULP changes as much.",
            what, ruling->allowed);
    const char *text = kiln_pool_print(
        pool,
        "%s by up to %.2g, which is rounding: a rebuild in double shows the kernel's to be %.2g",
        what, ruling->allowed, ruling->kernel_error);
    return isnan(ruling->reference_error) ? kiln_pool_print(pool, "%s.", text)
                                          : kiln_pool_print(pool, "%s, and the reference's %.2g.",
                                                            text, ruling->reference_error);
}

kiln_allowance kiln_allowance_of(const kiln_finding *finding, kiln_pool *pool)
{
    const kiln_tolerance *plain = &finding->tolerance;
    const bool is_sum = !kiln_finding_has_reference(finding);
    const kiln_ruling *ruling = is_sum ? &finding->sum.ruling : &finding->ruling;
    const kiln_plan *plan = finding->stored->execution->plan;
    const kiln_scalar scalar = finding->array->type.scalar;
    if (is_sum && !finding->sum.is_expected)
        return (kiln_allowance){NULL, NULL, NAN, NAN};
    if (ruling->measured && ruling->allowed > 0)
        return (kiln_allowance){ruling->measured == KILN_MEASURED_IN_DOUBLE ? "double" : "nudged",
                                explain_excuse(ruling, is_sum ? "It differs" : "They differ", pool),
                                plain->of_value, ruling->allowed};
    if (!isnan(plain->rtol))
        return (kiln_allowance){"set",
                                kiln_pool_print(pool,
                                                "The tolerance was set: %g of each value, plus %g.",
                                                plain->rtol, plain->atol),
                                plain->rtol, plain->atol};
    const char *extra = kiln_plan_setting(plan, KILN_KEY_ATOL, NULL)
                            ? kiln_pool_print(pool, ", plus %g as set", plain->atol)
                            : "";
    if (plain->of_value == 0)
        return (kiln_allowance){"exact",
                                kiln_pool_print(pool, "No difference was allowed%s: %s.", extra,
                                                kiln_scalar_is_real(scalar)
                                                    ? "these numbers need no rounding"
                                                    : "whole numbers are exact"),
                                0, plain->atol};
    const bool has_terms = is_sum || finding->reference.methods->magnitude;
    return (kiln_allowance){"ulps",
                            kiln_pool_print(pool, "Rounding was allowed %.3g ULP of %s%s.",
                                            plain->of_value / kiln_scalar_epsilon(scalar),
                                            has_terms ? "the terms" : "each value", extra),
                            plain->of_value, plain->atol};
}

void kiln_ruling_explain(const kiln_ruling *ruling, kiln_error *fault)
{
    if (ruling->worst == KILN_DIFFERENCE_INACCURATE) {
        kiln_error_append(fault,
                          " Rebuilt in double the kernel is right, so its formula is. But it is "
                          "far less accurate than the reference: its rounding reaches %.2g",
                          ruling->kernel_error);
        if (isfinite(ruling->reference_error))
            kiln_error_append(fault, ", and the reference's %.2g", ruling->reference_error);
        kiln_error_append(
            fault, ". Look for an overflow, a long sum, a difference of large numbers, or a race.");
    } else if (ruling->worst == KILN_DIFFERENCE_UNDECIDED) {
        kiln_error_append(
            fault, " Kiln cannot tell whether that is rounding: %s.",
            ruling->measured != KILN_MEASURED_IN_DOUBLE ? "it could not run the kernel in double"
            : ruling->kernel_error > most_suggested * ruling->scale
                ? "with these inputs a float keeps hardly a digit"
                : "it is more than the kernel's own, but the expected values may have theirs");
    } else if (ruling->worst == KILN_DIFFERENCE_MISTAKE &&
               ruling->measured == KILN_MEASURED_IN_DOUBLE) {
        kiln_error_append(fault, " It is not rounding: a rebuild in double differs too.");
    }
}

void kiln_ruling_remark(const kiln_finding *finding, kiln_result *result)
{
    const kiln_ruling *ruling = &finding->ruling;
    const double unit = kiln_scalar_epsilon(finding->array->type.scalar) * ruling->scale;
    if (ruling->worst == KILN_DIFFERENCE_ROUNDING && ruling->measured == KILN_MEASURED_IN_DOUBLE &&
        ruling->kernel_error > far_less_accurate * fmax(ruling->reference_error, unit))
        kiln_result_add_note(result,
                             "%s is far less accurate than the reference: its rounding reaches "
                             "%.2g, which is %.0f ULP of its largest value.",
                             finding->array->name, ruling->kernel_error,
                             ruling->kernel_error / unit);
}

/* Twice as much, for kernels whose rounding changes from run to run, and then up to one digit. */
static double with_margin(double error)
{
    const double unit = pow(10, floor(log10(2 * error)));
    return ceil(2 * error / unit) * unit;
}

/* Either setting applies to every array and sum, and rtol also to what measuring excused. */
void kiln_allowance_suggest(const kiln_judge *judge, kiln_error *fault)
{
    double relative = 0;
    double absolute = 0;
    double least_scale = INFINITY;
    for (size_t i = 0; i < judge->execution->plan->array_count; i++) {
        const kiln_finding *finding = &judge->findings[i];
        const kiln_census *census = &finding->census;
        const double off = finding->sum.is_expected ? fabs(census->sum - finding->sum.expected) : 0;
        const bool fails =
            census->mismatches > 0 || (finding->sum.is_expected && !kiln_sum_matches(finding));
        if (census->missing || census->surplus || isnan(off) ||
            (finding->sum.is_expected && census->unwritten.count &&
             !finding->array->count_guessed) ||
            (fails && !kiln_scalar_is_real(finding->array->type.scalar)))
            return;
        relative = fmax(relative, fmax(census->largest_relative_error,
                                       off > 0 ? off / fabs(finding->sum.expected) : 0));
        absolute = fmax(absolute, fmax(census->largest_error, off));
        if (fails)
            least_scale = fmin(least_scale, fmax(census->largest_expected, census->absolute_sum));
    }
    if (relative > 0 && relative <= most_suggested / 2)
        kiln_error_append(fault, " If that is good enough, --rtol %g allows it.",
                          with_margin(relative));
    else if (absolute > 0 && absolute <= fmin(most_suggested / 2 * least_scale, 1e12))
        kiln_error_append(fault, " If that is good enough, --atol %g allows it.",
                          with_margin(absolute));
}
