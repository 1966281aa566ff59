#include "judge/allowance.h"

#include "base/error.h"
#include "judge/match.h"

#include <math.h>

/* A larger tolerance would hide mistakes, so none is suggested. */
static const double most_suggested = 0.01;
/* Times the reference's error, from which a kernel's is worth a note. */
static const double far_less_accurate = 16;
/* In ULP of the largest value: the error that any reference but a kernel is taken to have. */
static const double assumed_ulps = 16;

static const char *explain_excuse(const kiln_finding *finding, bool is_sum, kiln_pool *pool)
{
    const kiln_ruling *ruling = is_sum ? &finding->sum.ruling : &finding->ruling;
    const char *what = is_sum                       ? "It differs"
                       : finding->census.mismatches ? "Some differ"
                                                    : "They differ";
    const double most = is_sum || finding->census.mismatches
                            ? ruling->allowed
                            : fmax(ruling->allowed, finding->census.largest_error);
    if (ruling->measured != KILN_MEASURED_IN_DOUBLE)
        return kiln_pool_print(pool,
                               "%s by up to %.2g, which is rounding: a change in the inputs' last "
                               "digit, or OpenCL's leeway for functions, explains as much.",
                               what, most);
    if (ruling->reference_error > KILN_GROSS_SHARE * ruling->scale)
        return kiln_pool_print(
            pool,
            "That is with both rebuilt in double. In float the reference "
            "overflows or loses its digits, while the kernel is off by %.2g at most.",
            ruling->kernel_error);
    const char *text = kiln_pool_print(pool,
                                       "%s by up to %.2g, which is rounding: against a rebuild in "
                                       "double, the kernel is off by %.2g",
                                       what, most, ruling->kernel_error);
    return isnan(ruling->reference_error) ? kiln_pool_print(pool, "%s.", text)
                                          : kiln_pool_print(pool, "%s, and the reference by %.2g.",
                                                            text, ruling->reference_error);
}

kiln_allowance kiln_allowance_of(const kiln_finding *finding, kiln_pool *pool)
{
    static const char *const methods[] = {[KILN_MEASURED_NOT] = "ulps",
                                          [KILN_MEASURED_IN_DOUBLE] = "double",
                                          [KILN_MEASURED_BY_NUDGING] = "nudged"};
    const kiln_tolerance *plain = &finding->tolerance;
    const bool is_sum = !kiln_finding_has_reference(finding);
    const kiln_ruling *ruling = is_sum ? &finding->sum.ruling : &finding->ruling;
    const kiln_plan *plan = finding->stored->execution->plan;
    const kiln_scalar scalar = finding->array->type.scalar;
    if (is_sum && !finding->sum.is_expected)
        return (kiln_allowance){NULL, NULL, NAN, NAN};
    if (ruling->allowed > 0)
        return (kiln_allowance){methods[ruling->measured], explain_excuse(finding, is_sum, pool),
                                plain->of_value, ruling->allowed};
    if (!isnan(plain->rtol))
        return (kiln_allowance){"set",
                                kiln_pool_print(pool,
                                                "The tolerance was set: %g of each value, plus %g.",
                                                plain->rtol, plain->atol),
                                plain->rtol, plain->atol};
    if (plain->is_one_level)
        return (kiln_allowance){
            "levels",
            "Allowed: one level in each channel, since drivers may round write_imagef either way.",
            0, is_sum ? (double)kiln_finding_components(finding) : plain->atol};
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
    return (kiln_allowance){
        "ulps",
        kiln_pool_print(pool, "Allowed for rounding: %.1g of %s%s.", plain->of_value,
                        has_terms ? "the terms behind each value" : "each value", extra),
        plain->of_value, plain->atol};
}

static void explain_inaccuracy(const kiln_ruling *ruling, kiln_error *fault)
{
    kiln_error_append(fault, " The method is right, for it matches when rebuilt in double. But in "
                             "float it is far less accurate than the reference: ");
    if (!isfinite(ruling->kernel_error)) {
        kiln_error_append(fault, "it gives NaN or infinity. Look for an overflow, or the root of a "
                                 "number that was rounded below 0.");
        return;
    }
    kiln_error_append(fault, "rounding puts it off by %.2g", ruling->kernel_error);
    if (isfinite(ruling->reference_error))
        kiln_error_append(fault, ", and the reference by %.2g", ruling->reference_error);
    kiln_error_append(
        fault, ". Look for a difference of large numbers, a long sum, an underflow or a race.");
}

void kiln_ruling_explain(const kiln_ruling *ruling, kiln_error *fault)
{
    static const char *const doubts[] = {
        [KILN_DOUBT_NO_DOUBLE] = "that takes a run in higher precision, which it cannot make here",
        [KILN_DOUBT_TOUCHY_INPUTS] = "with these inputs, rounding alone can move the result as far",
        [KILN_DOUBT_SMALL_ELEMENTS] =
            ("the kernel matches when rebuilt in double, but in float its "
             "small elements are far less accurate than the reference's"),
        [KILN_DOUBT_EXPECTATION] = "the expected values may have been rounded as much",
    };
    if (ruling->worst == KILN_DIFFERENCE_INACCURATE)
        explain_inaccuracy(ruling, fault);
    else if (ruling->worst == KILN_DIFFERENCE_UNDECIDED)
        kiln_error_append(fault, " Kiln cannot tell whether that is harmless rounding: %s.",
                          doubts[ruling->doubt]);
    else if (ruling->worst == KILN_DIFFERENCE_MISTAKE &&
             ruling->measured == KILN_MEASURED_IN_DOUBLE)
        kiln_error_append(fault, " It is not rounding: a rebuild in double differs too.");
    else if (ruling->measured == KILN_MEASURED_BY_NUDGING &&
             ruling->worst == KILN_DIFFERENCE_MISTAKE &&
             ruling->unavoidable >
                 (ruling->is_of_halves ? KILN_GROSS_SHARE : kiln_coarse_share(KILN_FLOAT)) *
                     ruling->scale)
        kiln_error_append(fault, " The inputs' last digit moves the result a long way. Look for a "
                                 "difference of large numbers, which is far less accurate, or for "
                                 "a comparison that falls on its limit.");
}

void kiln_ruling_remark(const kiln_finding *finding, kiln_result *result)
{
    const kiln_ruling *ruling = &finding->ruling;
    const double unit = kiln_scalar_epsilon(finding->array->type.scalar) * ruling->scale;
    const double yardstick = isnan(ruling->reference_error)
                                 ? fmax(ruling->unavoidable, assumed_ulps * unit)
                                 : fmax(ruling->reference_error, unit);
    if (ruling->worst == KILN_DIFFERENCE_ROUNDING && ruling->measured == KILN_MEASURED_IN_DOUBLE &&
        ruling->kernel_error > far_less_accurate * yardstick &&
        ruling->kernel_error <= KILN_GROSS_SHARE * ruling->scale)
        kiln_result_add_note(result,
                             "%s is far less accurate than the reference: rounding puts it off by "
                             "%.2g, which leaves about %.0f good digits.",
                             finding->array->name, ruling->kernel_error,
                             log10(ruling->scale / ruling->kernel_error));
}

/* Twice as much, for kernels whose rounding changes from run to run, and then up to one digit. */
static double with_margin(double error)
{
    const double unit = pow(10, floor(log10(2 * error)));
    return ceil(2 * error / unit) * unit;
}

/* Either setting applies to every array and sum, and rtol also to what measuring excused. Whoever
 * states both has chosen, and may have done so for a student. */
void kiln_allowance_suggest(const kiln_judge *judge, kiln_error *fault)
{
    if (kiln_plan_setting(judge->execution->plan, KILN_KEY_RTOL, NULL) &&
        kiln_plan_setting(judge->execution->plan, KILN_KEY_ATOL, NULL))
        return;
    double relative = 0;
    double absolute = 0;
    double least_scale = INFINITY;
    for (size_t i = 0; i < kiln_plan_all_arrays(judge->execution->plan); i++) {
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
