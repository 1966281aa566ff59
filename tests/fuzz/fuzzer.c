/* Runs a target under libFuzzer. Its generator and awkward inputs take the place of a corpus. */
#include "tests/fuzz/random.h"
#include "tests/fuzz/target.h"

#include <stdint.h>
#include <stdlib.h>

enum {
    MUTATIONS_PER_FRESH_INPUT = 64
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

/* GLib ends on a fatal message with SIGTRAP, for which libFuzzer would not save the input. */
static void abort_on_warning(const char *domain, GLogLevelFlags level, const char *message,
                             void *user_data)
{
    g_log_default_handler(domain, level, message, user_data);
    if (level & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_log_set_default_handler(abort_on_warning, NULL);
    check_input((const char *)data, size);
    return 0;
}

static void append_awkward_input(GString *input)
{
    size_t count = 0;
    while (awkward_inputs[count].bytes)
        count++;
    const literal_input *chosen = &awkward_inputs[random_below(count)];
    g_string_append_len(input, chosen->bytes, (gssize)chosen->size);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    if (seed % MUTATIONS_PER_FRESH_INPUT != 0)
        return LLVMFuzzerMutate(data, size, room);
    g_random_set_seed(seed);
    g_autoptr(GString) input = g_string_new(NULL);
    if (one_in(8))
        append_awkward_input(input);
    else
        check_generated_input(input);
    memcpy(data, input->str, MIN(input->len, room));
    return MIN(input->len, room);
}
