#include "workbench/layer/saving.h"

#include "workbench/layer/books.h"
#include "workbench/layer/survey.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

/* What a shot's files cost beside its data, so that many small ones use up the precautions too. */
static const size_t upkeep = 256 * 1024;

struct kiln_saving {
    kiln_launch_choice launch;
    cl_command_queue queue;
    cl_context context;
    kiln_shot *shot;
    cl_event last;
    /* PoCL aborts when a failed user event spreads to a command whose event was released. */
    cl_event earlier[4 * KILN_SHOT_ARGUMENTS + 4];
    size_t earlier_count;
    kiln_array_place places[KILN_SHOT_ARGUMENTS];
    char *blobs[2][KILN_SHOT_ARGUMENTS];
    kiln_shot draft;
};

/* Room is taken first: a full disk, or a limit on files' sizes, would otherwise end the program. */
static void *map_file(const char *path, size_t size)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && size > limit.rlim_cur)
        return NULL;
    const int file = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0)
        return NULL;
    void *bytes = posix_fallocate(file, 0, (off_t)size) == 0
                      ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                      : MAP_FAILED;
    close(file);
    if (bytes == MAP_FAILED)
        unlink(path);
    return bytes == MAP_FAILED ? NULL : bytes;
}

static bool spend(_Atomic int64_t *left, size_t bytes)
{
    if (atomic_fetch_sub(left, (int64_t)bytes) >= (int64_t)bytes)
        return true;
    *left += (int64_t)bytes;
    return false;
}

static size_t bytes_needed(kiln_saving *self)
{
    size_t bytes = 0;
    for (kiln_shot_array *array = self->draft.arrays;
         array < self->draft.arrays + self->draft.array_count; array++) {
        array->has_after &= self->launch.purpose != KILN_SHOT_PRECAUTION;
        bytes += (KILN_BLOB_HEAD + array->size) * (1 + array->has_after);
    }
    return bytes;
}

/* Kiln gives back what it finds it need not keep. */
static bool afford(kiln_ledger *ledger, kiln_shot_purpose purpose, size_t bytes)
{
    if (purpose == KILN_SHOT_PRECAUTION)
        return spend(&ledger->precautions_left, bytes + upkeep) && spend(&ledger->disk_left, bytes);
    return spend(&ledger->disk_left, bytes) ||
           (kiln_books_ask() && spend(&ledger->disk_left, bytes));
}

static kiln_obstacle make_files(kiln_saving *self)
{
    kiln_ledger *ledger = kiln_books();
    if (!ledger || !afford(ledger, self->launch.purpose, bytes_needed(self)))
        return KILN_OBSTACLE_LIMIT;
    const size_t number = ++ledger->shots;
    char path[sizeof ledger->spool + 64];
    for (size_t i = 0; i < self->draft.array_count; i++) {
        for (int moment = 0; moment <= self->draft.arrays[i].has_after; moment++) {
            (void)snprintf(path, sizeof path, KILN_BLOB_FILE, ledger->spool, number, i, moment);
            if (!(self->blobs[moment][i] =
                      map_file(path, KILN_BLOB_HEAD + self->draft.arrays[i].size)))
                return KILN_OBSTACLE_DISK;
        }
    }
    (void)snprintf(path, sizeof path, KILN_SHOT_FILE, ledger->spool, number);
    if (!(self->shot = map_file(path, sizeof *self->shot)))
        return KILN_OBSTACLE_DISK;
    memcpy(self->shot, &self->draft, sizeof self->draft);
    return KILN_OBSTACLE_NONE;
}

static bool advance(kiln_saving *self, cl_int code, const cl_event *event)
{
    if (code != CL_SUCCESS)
        return false;
    if (self->last)
        self->earlier[self->earlier_count++] = self->last;
    self->last = *event;
    return true;
}

/* Enqueues a command after the last, which it then is. */
#define THEN(self, name, ...)                                                                      \
    advance(self, NEXT(name)((self)->queue, __VA_ARGS__, 1, &(self)->last, &event), &event)

static const size_t origin[3];

/* What the host may not read is first copied to a buffer that it may. */
static bool read_hidden(kiln_saving *self, const kiln_array_place *place, size_t size, void *bytes)
{
    cl_event event = NULL;
    cl_mem copy = NEXT(clCreateBuffer)(self->context, CL_MEM_READ_WRITE, size, NULL, NULL);
    const bool ok =
        copy &&
        (place->region[0]
             ? THEN(self, clEnqueueCopyImageToBuffer, place->memory, copy, origin, place->region, 0)
             : THEN(self, clEnqueueCopyBuffer, place->memory, copy, place->offset, 0, size)) &&
        THEN(self, clEnqueueReadBuffer, copy, CL_FALSE, 0, size, bytes);
    if (copy)
        NEXT(clReleaseMemObject)(copy);
    return ok;
}

static bool read_array(kiln_saving *self, size_t index, kiln_shot_moment moment)
{
    const kiln_array_place *place = &self->places[index];
    const size_t size = self->draft.arrays[index].size;
    char *bytes = self->blobs[moment][index] + KILN_BLOB_HEAD;
    cl_event event = NULL;
    if (place->is_hidden)
        return read_hidden(self, place, size, bytes);
    return place->region[0] ? THEN(self, clEnqueueReadImage, place->memory, CL_FALSE, origin,
                                   place->region, 0, 0, bytes)
                            : THEN(self, clEnqueueReadBuffer, place->memory, CL_FALSE,
                                   place->offset, size, bytes);
}

static bool read_all(kiln_saving *self, kiln_shot_moment moment)
{
    for (size_t i = 0; i < self->draft.array_count; i++)
        if (self->blobs[moment][i] && !read_array(self, i, moment))
            return false;
    uint32_t one = 1;
    cl_event event = NULL;
    cl_mem flag = NEXT(clCreateBuffer)(self->context, CL_MEM_COPY_HOST_PTR, sizeof one, &one, NULL);
    const bool ok = flag && THEN(self, clEnqueueReadBuffer, flag, CL_FALSE, 0, sizeof one,
                                 (void *)&self->shot->reached[moment]);
    if (flag)
        NEXT(clReleaseMemObject)(flag);
    return ok;
}

/* Not a marker: without events that waits for the whole of an out-of-order queue. */
static bool open_chain(kiln_saving *self, cl_uint wait_count, const cl_event *waits)
{
    static char ignored;
    cl_mem byte = NEXT(clCreateBuffer)(self->context, CL_MEM_COPY_HOST_PTR, 1, &(char){0}, NULL);
    const bool ok = byte && NEXT(clEnqueueReadBuffer)(self->queue, byte, CL_FALSE, 0, 1, &ignored,
                                                      wait_count, waits, &self->last) == CL_SUCCESS;
    if (byte)
        NEXT(clReleaseMemObject)(byte);
    return ok;
}

static void describe(kiln_saving *self)
{
    kiln_shot *draft = &self->draft;
    draft->purpose = self->launch.purpose;
    draft->kernel = self->launch.kernel;
    draft->number = self->launch.number;
    memcpy(draft->global, self->launch.global, sizeof draft->global);
    memcpy(draft->local, self->launch.local, sizeof draft->local);
    memcpy(draft->offset, self->launch.offset, sizeof draft->offset);
}

kiln_saving *kiln_saving_start(cl_command_queue queue, const kiln_kernel_record *kernel,
                               const kiln_launch_choice *launch, cl_uint wait_count,
                               const cl_event *waits, cl_event *ready)
{
    kiln_saving *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->launch = *launch;
    self->queue = queue;
    describe(self);
    kiln_obstacle obstacle =
        NEXT(clGetCommandQueueInfo)(queue, CL_QUEUE_CONTEXT, sizeof self->context, &self->context,
                                    NULL) == CL_SUCCESS
            ? kiln_survey_launch(queue, kernel, &self->draft, self->places)
            : KILN_OBSTACLE_UNREADABLE;
    if (!obstacle && !(obstacle = make_files(self)) && !open_chain(self, wait_count, waits))
        obstacle = KILN_OBSTACLE_UNREADABLE;
    if (obstacle) {
        kiln_choice_give_up(launch, obstacle);
        kiln_saving_free(self);
        return NULL;
    }
    self->shot->is_launched = read_all(self, KILN_BEFORE_LAUNCH);
    if (!self->shot->is_launched)
        kiln_choice_give_up(launch, KILN_OBSTACLE_UNREADABLE);
    *ready = self->last;
    return self;
}

cl_event kiln_saving_follow(kiln_saving *self, cl_event launch)
{
    if (!launch) {
        self->shot->is_launched = false;
        return self->last;
    }
    NEXT(clRetainEvent)(launch);
    advance(self, CL_SUCCESS, &launch);
    if (self->shot->is_launched && !read_all(self, KILN_AFTER_LAUNCH)) {
        self->shot->is_launched = false;
        kiln_choice_give_up(&self->launch, KILN_OBSTACLE_UNREADABLE);
    }
    return self->last;
}

void kiln_saving_abandon(const kiln_saving *self)
{
    kiln_choice_give_up(&self->launch, KILN_OBSTACLE_NONE);
}

void kiln_saving_free(kiln_saving *self)
{
    for (size_t i = 0; i < self->earlier_count; i++)
        NEXT(clReleaseEvent)(self->earlier[i]);
    for (size_t i = 0; i < self->draft.array_count; i++)
        for (size_t moment = 0; moment < 2; moment++)
            if (self->blobs[moment][i])
                munmap(self->blobs[moment][i], KILN_BLOB_HEAD + self->draft.arrays[i].size);
    if (self->shot)
        munmap(self->shot, sizeof *self->shot);
    free(self);
}
