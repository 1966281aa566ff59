/* A program of its own, since only a process's first look for devices starts the drivers up. */
#include "tests/support/assertions.h"

#include <pthread.h>

enum {
    THREADS = 4
};

static void *open_context(void *start)
{
    kiln_error error;
    kiln_context *context = NULL;
    pthread_barrier_wait(start);
    assert_ok(context = kiln_context_open(NULL, &error));
    g_assert_cmpuint(kiln_context_device(context)->largest_buffer, >, 0);
    kiln_context_free(context);
    return NULL;
}

static void test_first_contexts_open_at_once(void)
{
    pthread_barrier_t start;
    pthread_barrier_init(&start, NULL, THREADS);
    GThread *threads[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        threads[i] = g_thread_new("opener", open_context, &start);
    for (size_t i = 0; i < THREADS; i++)
        g_thread_join(threads[i]);
    pthread_barrier_destroy(&start);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/threads/first-contexts-open-at-once", test_first_contexts_open_at_once);
    return g_test_run();
}
