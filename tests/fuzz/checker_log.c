/* What Oclgrind writes to standard error. */
#include "tests/fuzz/properties.h"
#include "tests/fuzz/random.h"
#include "tests/fuzz/target.h"
#include "workbench/faults/log.h"

const literal_input awkward_inputs[] = {
    INPUT("\tKernel:\n\tAt line  of \n\t  \n\t("),
    INPUT("OCLGRIND FATAL ERROR"),
    INPUT("Index (\n\tAt line 99999999999999999999 (column -1) of :"),
    INPUT("Invalid read of size 4 at global memory address 0xffffffffffffffff"),
    INPUT("Work-group divergence detected (barrier)\n\tKernel: k\n\tWork-group: (0,0,0)\n"
          "\tOnly 1 out of 4 work-items executed barrier\n\tPrevious work-items executed:\n"),
    INPUT("Uninitialized value written\n\t  call void @llvm.memcpy\n"
          "Oclgrind: 1000 errors generated - suppressing further errors\n"),
    {0},
};

static const kiln_fault *fault_at(const kiln_checker_log *log, size_t index)
{
    return &g_array_index(log->faults, kiln_fault, index);
}

static void check_fault(const kiln_fault *fault, const char *text)
{
    g_assert_cmpint(fault->kind, <=, KILN_FAULT_OTHER);
    g_assert_cmpuint(fault->count, >, 0);
    g_assert_cmpstr(fault->headline, !=, "");
    assert_contains(text, fault->headline);
    assert_contains(text, fault->detail);
    for (size_t i = 0; i < G_N_ELEMENTS(fault->sites); i++) {
        assert_contains(text, fault->sites[i].who);
        assert_contains(text, fault->sites[i].instruction);
        assert_contains(text, fault->sites[i].file);
        assert_contains(text, fault->sites[i].source);
    }
}

/* Faults are sorted and quote the log, and giving up is never overlooked. */
void check_input(const char *bytes, size_t size)
{
    g_autofree char *text = text_of(bytes, size);
    g_auto(kiln_checker_log) log = {0};
    kiln_checker_log_read(text, &log);
    for (size_t i = 0; i < log.faults->len; i++) {
        check_fault(fault_at(&log, i), text);
        g_assert_true(i == 0 || fault_at(&log, i - 1)->kind <= fault_at(&log, i)->kind);
    }
    if (strstr(text, "\nOCLGRIND FATAL ERROR"))
        g_assert_nonnull(log.gave_up);
    if (log.gave_up)
        assert_contains(text, log.gave_up);
}

static void write_site(GString *log, const char *label, size_t item, size_t line)
{
    g_string_append_printf(log,
                           "\t%s Global(%zu,0,0) Local(0,0,0) Group(0,0,0)\n"
                           "\t  store i32 %%1, i32 addrspace(1)* %%p, align 4, !dbg !68\n"
                           "\tAt line %zu (column 5) of input.cl:\n\t  out[f(i)] = 1;\n\t\n",
                           label, item, line);
}

/* Each repeat is by the next work-item, on the next element. */
static void write_reports(GString *log, const kiln_fault *fault)
{
    for (size_t i = 0; i < fault->count; i++) {
        const guint64 address = (fault->buffer << 48) + (guint64)fault->offset + 4 * i;
        g_string_append_printf(
            log, "%s\n%s at global memory address 0x%" G_GINT64_MODIFIER "x\n\tKernel: k\n",
            PICK("", "1 warning generated.\n"), fault->headline, address);
        write_site(log, fault->sites[1].line ? "First entity: " : "Entity:", i,
                   fault->sites[0].line);
        if (fault->sites[1].line)
            write_site(log, "Second entity:", i + 1, fault->sites[1].line);
    }
}

static void assert_same_fault(const kiln_fault *found, const kiln_fault *wanted)
{
    g_assert_cmpint(found->kind, ==, wanted->kind);
    g_assert_cmpint(found->space, ==, KILN_MEMORY_GLOBAL);
    g_assert_cmpuint(found->buffer, ==, wanted->buffer);
    g_assert_cmpint(found->offset, ==, wanted->offset);
    g_assert_cmpuint(found->access_size, ==, wanted->access_size);
    g_assert_cmpuint(found->count, ==, wanted->count);
    g_assert_cmpuint(found->sites[0].line, ==, wanted->sites[0].line);
    g_assert_cmpuint(found->sites[1].line, ==, wanted->sites[1].line);
    g_assert_cmpstr(found->sites[0].who, ==, "0,0,0");
    g_assert_cmpstr(found->sites[0].file, ==, "input.cl");
    g_assert_cmpstr(found->sites[0].source, ==, "out[f(i)] = 1;");
}

void check_generated_input(GString *input)
{
    kiln_fault faults[] = {
        {KILN_FAULT_BAD_WRITE, "Invalid write of size 4", .access_size = 4},
        {KILN_FAULT_BAD_READ, "Invalid read of size 16", .access_size = 16},
        {KILN_FAULT_WRITE_WRITE_RACE, "Write-write data race", .sites = {[1] = {.line = 9}}},
    };
    const size_t count = random_below(G_N_ELEMENTS(faults) + 1);
    for (size_t i = count; i-- > 0;) { /* backwards, for the reader to sort */
        faults[i].buffer = 1 + random_below(40);
        faults[i].offset = g_random_int_range(-4000, 4000);
        faults[i].sites[0].line = 1 + random_below(500);
        faults[i].count = 1 + random_below(3);
        write_reports(input, &faults[i]);
    }
    const char *reason = one_in(4) ? "Unsupported instruction" : NULL;
    if (reason)
        g_string_append_printf(input, "\nOCLGRIND FATAL ERROR (WorkItem.cpp:1)\n%s\n", reason);

    g_auto(kiln_checker_log) log = {0};
    kiln_checker_log_read(input->str, &log);
    g_assert_cmpstr(log.gave_up, ==, reason);
    g_assert_cmpuint(log.faults->len, ==, count);
    for (size_t i = 0; i < count; i++)
        assert_same_fault(fault_at(&log, i), &faults[i]);
}
