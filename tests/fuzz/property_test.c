/* Runs a target on its awkward inputs, on seeded valid ones, and on mutations of both. */
#include "tests/fuzz/random.h"
#include "tests/fuzz/target.h"

#include <signal.h>
#include <unistd.h>

enum {
    SEED = 1,
    GENERATED_INPUTS = 300,
    MUTATIONS = 8, /* of each input, one on top of the other */
};

static GString *input;

/* As a C string, ready to join the awkward inputs. */
static void print_input(int signal_number)
{
    bool ok = write(STDERR_FILENO, "Input: ", 7) > 0;
    for (size_t i = 0; ok && i < input->len; i++) {
        const unsigned char byte = (unsigned char)input->str[i];
        const char octal[] = {'\\', (char)('0' + byte / 64), (char)('0' + byte / 8 % 8),
                              (char)('0' + byte % 8)};
        const bool plain = byte >= ' ' && byte <= '~' && byte != '\\' && byte != '"';
        ok = write(STDERR_FILENO, plain ? input->str + i : octal, plain ? 1 : sizeof octal) > 0;
    }
    _exit(128 + signal_number);
}

static void mutate(void)
{
    const size_t at = random_below(input->len + 1);
    const size_t from = random_below(input->len + 1);
    const size_t span = random_below(MIN(input->len - from, 16) + 1);
    switch (random_below(5)) {
    case 0: g_string_erase(input, (gssize)from, (gssize)span); break;
    case 1: g_string_insert_len(input, (gssize)at, input->str + from, (gssize)span); break;
    case 2: g_string_truncate(input, MAX(at, from)); break;
    case 3: g_string_overwrite_len(input, at, &(char){(char)random_below(256)}, 1); break;
    default:
        g_string_insert(input, (gssize)at,
                        PICK("\n", "\r", " ", "\"", "\\", "-", ",", "(", "[", "0", "1e999", "é",
                             "18446744073709551616"));
    }
}

static void check_with_mutations(void)
{
    for (size_t i = 0; i <= MUTATIONS; i++, mutate()) {
        g_autofree char *exact = memcpy(g_malloc(MAX(input->len, 1)), input->str, input->len);
        check_input(exact, input->len);
    }
    g_string_truncate(input, 0);
}

static void test_awkward_inputs(void)
{
    g_random_set_seed(SEED);
    for (const literal_input *awkward = awkward_inputs; awkward->bytes; awkward++) {
        g_string_append_len(input, awkward->bytes, (gssize)awkward->size);
        check_with_mutations();
    }
}

static void test_generated_inputs(void)
{
    g_random_set_seed(SEED);
    for (size_t i = 0; i < GENERATED_INPUTS; i++) {
        check_generated_input(input);
        check_with_mutations();
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    input = g_string_new(NULL);
    (void)signal(SIGABRT, print_input);
    (void)signal(SIGTRAP, print_input);
    g_test_add_func("/properties/awkward-inputs", test_awkward_inputs);
    g_test_add_func("/properties/generated-inputs", test_generated_inputs);
    return g_test_run();
}
