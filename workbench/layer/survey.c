#include "workbench/layer/survey.h"

#include "workbench/layer/objects.h"

#include <string.h>

#define ASK(call, object, name, answer) NEXT(call)(object, name, sizeof(answer), &(answer), NULL)

/* An argument's memory, before those that overlap are joined. */
typedef struct {
    kiln_array_place place;
    kiln_shot_array array;
} piece;

static void name_device(cl_command_queue queue, kiln_shot *shot)
{
    cl_device_id device = NULL;
    cl_platform_id platform = NULL;
    if (ASK(clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE, device) != CL_SUCCESS)
        return;
    ASK(clGetDeviceInfo, device, CL_DEVICE_NAME, shot->device);
    ASK(clGetDeviceInfo, device, CL_DEVICE_PLATFORM, platform);
    ASK(clGetPlatformInfo, platform, CL_PLATFORM_NAME, shot->platform);
}

static kiln_sampling describe_sampler(cl_sampler sampler)
{
    cl_bool is_normalized = CL_FALSE;
    cl_addressing_mode mode = CL_ADDRESS_NONE;
    cl_filter_mode filter = CL_FILTER_NEAREST;
    ASK(clGetSamplerInfo, sampler, CL_SAMPLER_NORMALIZED_COORDS, is_normalized);
    ASK(clGetSamplerInfo, sampler, CL_SAMPLER_ADDRESSING_MODE, mode);
    ASK(clGetSamplerInfo, sampler, CL_SAMPLER_FILTER_MODE, filter);
    return (kiln_sampling){mode == CL_ADDRESS_CLAMP_TO_EDGE     ? KILN_ADDRESS_CLAMP_TO_EDGE
                           : mode == CL_ADDRESS_CLAMP           ? KILN_ADDRESS_CLAMP
                           : mode == CL_ADDRESS_REPEAT          ? KILN_ADDRESS_REPEAT
                           : mode == CL_ADDRESS_MIRRORED_REPEAT ? KILN_ADDRESS_MIRRORED_REPEAT
                                                                : KILN_ADDRESS_NONE,
                           filter == CL_FILTER_LINEAR, is_normalized};
}

static void describe_image(cl_mem image, cl_mem_object_type type, piece *self)
{
    const bool has_layers =
        type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    const bool has_rows = type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY ||
                          type == CL_MEM_OBJECT_IMAGE3D;
    size_t *sides = self->array.sides;
    cl_image_format format = {0};
    ASK(clGetImageInfo, image, CL_IMAGE_FORMAT, format);
    ASK(clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE, self->array.size);
    ASK(clGetImageInfo, image, CL_IMAGE_WIDTH, sides[0]);
    if (has_rows)
        ASK(clGetImageInfo, image, CL_IMAGE_HEIGHT, sides[1]);
    if (has_layers || type == CL_MEM_OBJECT_IMAGE3D)
        ASK(clGetImageInfo, image, has_layers ? CL_IMAGE_ARRAY_SIZE : CL_IMAGE_DEPTH,
            sides[has_rows ? 2 : 1]);
    self->array.channel_order = format.image_channel_order;
    self->array.channel_type = format.image_channel_data_type;
    for (size_t d = 0; d < 3; d++)
        self->array.size *= self->place.region[d] = sides[d] ? sides[d] : 1;
}

/* A sub-buffer is a part of its parent. False for a pipe. */
static bool describe_memory(cl_mem memory, piece *self)
{
    cl_mem_object_type type = CL_MEM_OBJECT_BUFFER;
    cl_mem_flags flags = 0;
    cl_mem parent = NULL;
    ASK(clGetMemObjectInfo, memory, CL_MEM_TYPE, type);
    ASK(clGetMemObjectInfo, memory, CL_MEM_FLAGS, flags);
    *self = (piece){{memory, .is_hidden = flags & (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)},
                    {.has_after = true}};
    if (type != CL_MEM_OBJECT_BUFFER) {
        if (type != CL_MEM_OBJECT_PIPE)
            describe_image(memory, type, self);
        return type != CL_MEM_OBJECT_PIPE;
    }
    ASK(clGetMemObjectInfo, memory, CL_MEM_SIZE, self->array.size);
    ASK(clGetMemObjectInfo, memory, CL_MEM_ASSOCIATED_MEMOBJECT, parent);
    if (parent) {
        self->place.memory = parent;
        ASK(clGetMemObjectInfo, memory, CL_MEM_OFFSET, self->place.offset);
    }
    return true;
}

static size_t end_of(const piece *self)
{
    return self->place.offset + self->array.size;
}

static bool overlap(const piece *a, const piece *b)
{
    return a->place.memory == b->place.memory && a->place.offset < end_of(b) &&
           b->place.offset < end_of(a);
}

/* `whole` grows over all the pieces that touch it, and those that touch them. */
static piece join(const piece *pieces, size_t count, piece whole)
{
    for (size_t size = 0; size != whole.array.size;) {
        size = whole.array.size;
        for (const piece *each = pieces; each < pieces + count; each++) {
            if (!overlap(each, &whole))
                continue;
            const size_t end = end_of(each) > end_of(&whole) ? end_of(each) : end_of(&whole);
            whole.place.offset =
                each->place.offset < whole.place.offset ? each->place.offset : whole.place.offset;
            whole.array.size = end - whole.place.offset;
        }
    }
    return whole;
}

static void gather_arrays(const piece *pieces, kiln_shot *shot, kiln_array_place *places)
{
    for (size_t i = 0; i < shot->argument_count; i++) {
        kiln_shot_argument *argument = &shot->arguments[i];
        if (argument->kind != KILN_GIVEN_MEMORY)
            continue;
        const piece whole = join(pieces, shot->argument_count, pieces[i]);
        size_t k = 0;
        while (k < shot->array_count &&
               (places[k].memory != whole.place.memory || places[k].offset != whole.place.offset))
            k++;
        shot->array_count += k == shot->array_count;
        shot->arrays[k] = whole.array;
        places[k] = whole.place;
        argument->array = k;
        argument->offset = pieces[i].place.offset - whole.place.offset;
        argument->length = pieces[i].array.size;
    }
}

/* A number may equal a handle by chance, so the value is kept too, for the signature to decide. */
static kiln_obstacle take_value(const kiln_kernel_argument *given, kiln_shot_argument *argument,
                                piece *memory)
{
    void *handle = NULL;
    if (given->size == sizeof handle)
        memcpy(&handle, given->value, sizeof handle);
    if (kiln_object_find(KILN_OBJECT_SAMPLER, handle)) {
        argument->kind = KILN_GIVEN_SAMPLER;
        argument->sampling = describe_sampler(handle);
    } else if (kiln_object_find(KILN_OBJECT_MEMORY, handle)) {
        argument->kind = KILN_GIVEN_MEMORY;
        return describe_memory(handle, memory) ? KILN_OBSTACLE_NONE : KILN_OBSTACLE_PIPE;
    }
    return KILN_OBSTACLE_NONE;
}

kiln_obstacle kiln_survey_launch(cl_command_queue queue, const kiln_kernel_record *kernel,
                                 kiln_shot *shot, kiln_array_place places[KILN_SHOT_ARGUMENTS])
{
    piece pieces[KILN_SHOT_ARGUMENTS] = {0};
    kiln_obstacle obstacle =
        kernel->argument_count > KILN_SHOT_ARGUMENTS ? KILN_OBSTACLE_ARGUMENTS : kernel->obstacle;
    for (size_t i = 0, used = 0; !obstacle && i < kernel->argument_count; i++) {
        const kiln_kernel_argument *given = &kernel->arguments[i];
        shot->arguments[shot->argument_count++] =
            (kiln_shot_argument){given->kind, given->size, .value_at = used};
        if (given->kind == KILN_GIVEN_SVM)
            return KILN_OBSTACLE_SVM;
        if (given->kind != KILN_GIVEN_VALUE)
            continue;
        if (given->size > sizeof shot->values - used)
            return KILN_OBSTACLE_ARGUMENTS;
        memcpy(shot->values + used, given->value, given->size);
        used += given->size;
        obstacle = take_value(given, &shot->arguments[i], &pieces[i]);
    }
    name_device(queue, shot);
    gather_arrays(pieces, shot, places);
    return obstacle;
}
