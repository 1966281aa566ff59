#include "workbench/layer/books.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

static const uint64_t patience_ns = 20000000000;

static kiln_ledger *ledger;
static uint32_t process;

static void note_process(void)
{
    process = (uint32_t)getpid();
}

__attribute__((constructor)) static void open_ledger(void)
{
    const int earlier = errno;
    const char *path = getenv(KILN_LEDGER_VARIABLE);
    const int file = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
    if (file >= 0 && lseek(file, 0, SEEK_END) == sizeof *ledger) {
        void *shared = mmap(NULL, sizeof *ledger, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
        ledger = shared == MAP_FAILED ? NULL : shared;
    }
    if (file >= 0)
        close(file);
    if (ledger)
        ledger->processes++;
    note_process();
    pthread_atfork(NULL, NULL, note_process);
    errno = earlier;
}

kiln_ledger *kiln_books(void)
{
    return ledger && !ledger->is_closed ? ledger : NULL;
}

kiln_ledger *kiln_books_lock(void)
{
    if (!kiln_books())
        return NULL;
    if (pthread_mutex_lock(&ledger->lock) == EOWNERDEAD)
        pthread_mutex_consistent(&ledger->lock);
    return ledger;
}

void kiln_books_unlock(void)
{
    pthread_mutex_unlock(&ledger->lock);
}

uint64_t kiln_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

uint64_t kiln_scramble(uint64_t number)
{
    number *= 0x9E3779B97F4A7C15;
    return (number ^ number >> 31) * 0xBF58476D1CE4E5B9 >> 16;
}

static void add_failure(const char *call, const char *kernel, int code)
{
    kiln_ledger_failure *failure = ledger->failures;
    const kiln_ledger_failure *end = failure + ledger->failure_count;
    while (failure < end && (failure->code != code || strcmp(failure->call, call) != 0 ||
                             strcmp(failure->kernel, kernel) != 0))
        failure++;
    if (failure == ledger->failures + KILN_LEDGER_FAILURES)
        return;
    (void)snprintf(failure->call, sizeof failure->call, "%s", call);
    (void)snprintf(failure->kernel, sizeof failure->kernel, "%s", kernel);
    failure->code = code;
    failure->count++;
    ledger->failure_count += failure == end;
}

int kiln_books_check_kernel(const char *call, size_t kernel, int code)
{
    if (ledger && !ledger->was_called)
        ledger->was_called = true;
    if (code != 0 && kiln_books_lock()) {
        add_failure(call, kernel == KILN_NO_KERNEL ? "" : ledger->kernels[kernel].name, code);
        kiln_books_unlock();
    }
    return code;
}

int kiln_books_check(const char *call, int code)
{
    return kiln_books_check_kernel(call, KILN_NO_KERNEL, code);
}

void kiln_books_return(const char *call, int code, int *returned)
{
    kiln_books_check(call, code);
    if (returned)
        *returned = code;
}

static size_t find_kernel(const char *name, size_t program)
{
    const size_t count = ledger->kernel_count;
    size_t first = count;
    for (size_t i = 0; i < count; i++) {
        if (strncmp(ledger->kernels[i].name, name, KILN_LEDGER_NAME - 1) != 0)
            continue;
        if (ledger->kernels[i].program == program)
            return i;
        first = ledger->kernels[i].first;
    }
    if (count == KILN_LEDGER_KERNELS)
        return KILN_NO_KERNEL;
    kiln_ledger_kernel *added = &ledger->kernels[count];
    (void)snprintf(added->name, sizeof added->name, "%s", name);
    added->program = program;
    added->first = first;
    return ledger->kernel_count++;
}

size_t kiln_books_kernel(const char *name, size_t program)
{
    if (!kiln_books_lock())
        return KILN_NO_KERNEL;
    const size_t found = find_kernel(name, program);
    kiln_books_unlock();
    return found;
}

/* Each of the times so far is as likely to be in the sample. */
static void add_time(kiln_ledger_kernel *kernel, size_t shape, uint64_t ns)
{
    kernel->timed++;
    const size_t place = kernel->timed <= KILN_LEDGER_TIMES
                             ? kernel->timed - 1
                             : kiln_scramble(kernel->timed) % kernel->timed;
    if (place < KILN_LEDGER_TIMES)
        kernel->times[place] = (float)ns;
    kernel->total_ns += ns;
    kernel->shapes[shape].total_ns += ns;
}

void kiln_books_span(kiln_ledger_span span, size_t shape, size_t weight)
{
    if (!kiln_books_lock())
        return;
    kiln_ledger_tally *tally = &ledger->tallies[span.activity];
    tally->count++;
    tally->bytes += span.bytes;
    tally->total_ns += span.duration_ns * weight;
    if (span.activity == KILN_ACTIVITY_LAUNCH)
        ledger->kernels[span.kernel].ended++;
    for (size_t i = 0; span.activity == KILN_ACTIVITY_LAUNCH && i < weight; i++)
        add_time(&ledger->kernels[span.kernel], shape, span.duration_ns);
    span.process = process;
    if (weight > 0 && ledger->span_count++ < KILN_LEDGER_SPANS)
        ledger->spans[ledger->span_count - 1] = span;
    kiln_books_unlock();
}

bool kiln_books_ask(void)
{
    const size_t ticket = ++ledger->asked;
    const uint64_t deadline = kiln_now() + patience_ns;
    sem_post(&ledger->doorbell);
    while (ledger->served < ticket && !ledger->is_closed) {
        if (kiln_now() > deadline) /* it was killed, so no later call is to wait */
            ledger->is_closed = true;
        usleep(100);
    }
    return ledger->served >= ticket;
}
