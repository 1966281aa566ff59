#include "workbench/check/simulator.h"

#include "model/experiment.h"
#include "plan/origin.h"
#include "samples/catalog.h"
#include "workbench/drivers/vendors.h"

#include <glob.h>

static const char affordable_slack[] = "64Ki";

static void *find_library(void *unused)
{
    (void)unused;
    const char *chosen = g_getenv("KILN_CHECKER");
    if (chosen)
        return g_file_test(chosen, G_FILE_TEST_IS_REGULAR) ? g_canonicalize_filename(chosen, NULL)
                                                           : NULL;
    glob_t found;
    const bool any = glob("/usr/{,local/}lib{,64,/*-linux-gnu}/{oclgrind/,}liboclgrind-rt-icd.so",
                          GLOB_BRACE, NULL, &found) == 0;
    char *path = any ? g_strdup(found.gl_pathv[0]) : NULL;
    globfree(&found);
    return path;
}

const char *kiln_checker_library(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, find_library, NULL);
}

kiln_client *kiln_simulator_client_new(const char *const *variables)
{
    static const char *const shared[] = {
        "OCLGRIND_NUM_THREADS=1", /* so that the outcome is the same each time */
        /* Its own limits would refuse what real devices run. */
        "OCLGRIND_MAX_WGSIZE=4096",
        "OCLGRIND_LOCAL_MEM_SIZE=4194304",
        "OCLGRIND_CONSTANT_MEM_SIZE=4194304",
        NULL,
    };
    g_autoptr(GStrvBuilder) environment = g_strv_builder_new();
    g_auto(GStrv) inherited = g_get_environ();
    for (size_t i = 0; inherited[i]; i++) /* OCLGRIND_LOG or OCLGRIND_QUICK would hide faults */
        if (!g_str_has_prefix(inherited[i], "OCLGRIND_") &&
            !g_str_has_prefix(inherited[i], "OCL_ICD_"))
            g_strv_builder_add(environment, inherited[i]);
    g_strv_builder_addv(environment, (const char **)shared);
    g_strv_builder_addv(environment, (const char **)variables);
    return kiln_client_new_in(g_environ_setenv(
        g_strv_builder_end(environment), KILN_VENDORS_VARIABLE, kiln_checker_library(), TRUE));
}

kiln_experiment *kiln_simulator_prepare(const kiln_experiment *experiment)
{
    /* Optimised, Oclgrind fails correct kernels and misses real faults. */
    static const char unoptimised[] = "-cl-opt-disable";
    kiln_experiment *prepared = kiln_must(kiln_experiment_copy(experiment));
    const char *given = kiln_experiment_text(experiment, KILN_KEY_OPTIONS, NULL);
    g_autofree char *options = g_strjoin(" ", unoptimised, given, NULL);
    if (!given || !g_str_has_prefix(given, unoptimised))
        kiln_experiment_put(prepared, KILN_KEY_OPTIONS, NULL, options, NULL);
    if (!kiln_experiment_text(experiment, KILN_KEY_SLACK, NULL))
        kiln_experiment_put(prepared, KILN_KEY_SLACK, NULL, affordable_slack, NULL);
    kiln_experiment_put(prepared, KILN_KEY_DEVICE, NULL, "simulator", NULL);
    kiln_experiment_drop(prepared, KILN_KEY_SAVE);
    return prepared;
}

bool kiln_simulator_choose_cpu_form(kiln_experiment *experiment)
{
    const kiln_sample *sample = kiln_origin_sample(experiment);
    const kiln_variant *variant =
        sample
            ? kiln_variant_choose(sample, kiln_experiment_text(experiment, KILN_KEY_VARIANT, NULL),
                                  &(kiln_device){.type = KILN_DEVICE_CPU}, NULL)
            : NULL;
    if (!variant || variant->audience != KILN_FOR_CPU)
        return false;
    g_autofree char *form = g_strconcat(variant->name, KILN_CPU_FORM_SUFFIX, NULL);
    return kiln_experiment_put(experiment, KILN_KEY_VARIANT, NULL, form, NULL);
}
