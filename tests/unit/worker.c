/* GLib makes its C locale for the first number that it reads, and threads that race for it can
 * refuse a good number. That race is too rare to provoke, so this checks that none is left to run.
 */
#include "workbench/server/worker.h"
#include "workbench/protocol/message.h"

#include <dlfcn.h>
#include <locale.h>

static int locales_made;
static int made_at_start;
static int made_for_a_message;

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
locale_t newlocale(int mask, const char *name, locale_t base)
{
    locale_t (*real)(int, const char *, locale_t) = NULL;
    void *symbol = dlsym(RTLD_NEXT, "newlocale");
    memcpy(&real, &symbol, sizeof real);
    locales_made++;
    return real(mask, name, base);
}

static void test_locale_comes_before_threads(void)
{
    g_assert_cmpint(made_for_a_message, ==, 0);
    if (made_at_start == 0)
        g_test_skip("This GLib reads numbers without a locale.");
}

int main(int argc, char **argv)
{
    /* First, since g_test_init() reads numbers too. */
    kiln_worker_take_over(argc, argv);
    made_at_start = locales_made;
    g_autoptr(GString) stream = g_string_new("done 7 0\n");
    g_auto(kiln_message) message = {0};
    g_assert_cmpint(kiln_message_take(stream, &message), ==, KILN_MESSAGE_WHOLE);
    made_for_a_message = locales_made - made_at_start;

    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/worker/locale-comes-before-threads", test_locale_comes_before_threads);
    return g_test_run();
}
