#include "workbench/profile/arithmetic.h"

#include <glib.h>

/* Built-ins that take real numbers, yet only move, compare or round them. */
static bool is_free(const char *name)
{
    static const char *const starts[] = {
        "convert_", "vstore", "select", "bitselect", "shuffle", "fabs",  "copysign",
        "fmin",     "fmax",   "min",    "max",       "clamp",   "is",    "sign",
        "step",     "floor",  "ceil",   "round",     "rint",    "trunc", "llvm.fabs",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        if (g_str_has_prefix(name, starts[i]))
            return true;
    return false;
}

static size_t built_in_flops(const char *name, size_t components)
{
    static const struct {
        const char *name;
        size_t each, fewer;
    } known[] = {
        {"fma", 2, 0},    {"mad", 2, 0},      {"mix", 3, 0},       {"dot", 2, 1},
        {"length", 2, 0}, {"distance", 3, 0}, {"normalize", 3, 0},
    };
    if (g_str_has_prefix(name, "fast_"))
        name += strlen("fast_");
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        if (g_str_equal(name, known[i].name))
            return known[i].each * components - known[i].fewer;
    if (g_str_has_prefix(name, "llvm.fmuladd"))
        return 2 * components;
    return g_str_equal(name, "cross") ? 9 : is_free(name) ? 0 : components;
}

size_t kiln_instruction_flops(const kiln_instruction *instruction)
{
    static const char *const operators[] = {"fadd", "fsub", "fmul", "fdiv", "frem", NULL};
    const kiln_numbers operand = instruction->operand;
    if (!operand.count || !kiln_scalar_is_real(operand.scalar))
        return 0;
    if (instruction->kind == KILN_DOES_BUILT_IN)
        return built_in_flops(instruction->name, operand.count);
    return instruction->kind == KILN_DOES_WORK && g_strv_contains(operators, instruction->name)
               ? operand.count
               : 0;
}

size_t kiln_instruction_slots(const kiln_instruction *instruction)
{
    if (instruction->kind != KILN_DOES_WORK && instruction->kind != KILN_DOES_BUILT_IN)
        return 0;
    const bool loads =
        g_str_equal(instruction->name, "load") || g_str_has_prefix(instruction->name, "vload");
    return loads ? 1 : MAX(MAX(instruction->result.count, 1), kiln_instruction_flops(instruction));
}
