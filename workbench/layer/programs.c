#include "workbench/layer/programs.h"

#include "workbench/layer/books.h"
#include "workbench/layer/objects.h"
#include "workbench/layer/recipe.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef void(CL_CALLBACK *build_callback)(cl_program, void *);

typedef struct {
    kiln_recipe source; /* only a text */
    kiln_recipe recipe;
    kiln_obstacle obstacle;
    size_t number;
} program_record;

static void clear_record(void *record)
{
    kiln_recipe_clear(&((program_record *)record)->source);
    kiln_recipe_clear(&((program_record *)record)->recipe);
}

static program_record *find(cl_program program)
{
    return kiln_object_find(KILN_OBJECT_PROGRAM, program);
}

static cl_program add(cl_program program, program_record record)
{
    program_record *added =
        kiln_object_add(KILN_OBJECT_PROGRAM, program, sizeof record, clear_record);
    if (added)
        *added = record;
    else
        clear_record(&record);
    return program;
}

size_t kiln_program_number(cl_program program, kiln_obstacle *obstacle)
{
    const program_record *record = find(program);
    *obstacle = record && (record->number || record->obstacle) ? record->obstacle
                                                               : KILN_OBSTACLE_UNSEEN_PROGRAM;
    return record ? record->number : 0;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *errcode_ret)
{
    cl_int code = CL_SUCCESS;
    cl_program program = NEXT(clCreateProgramWithSource)(context, count, strings, lengths, &code);
    kiln_books_return(__func__, code, errcode_ret);
    kiln_recipe source = {0};
    for (cl_uint i = 0; program && i < count; i++) /* a length may count the zero byte */
        kiln_recipe_append(&source, strings[i],
                           strnlen(strings[i], lengths && lengths[i] ? lengths[i] : SIZE_MAX / 2));
    return add(program, (program_record){.source = source});
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint num_devices,
                                     const cl_device_id *device_list, const size_t *lengths,
                                     const unsigned char **binaries, cl_int *binary_status,
                                     cl_int *errcode_ret)
{
    cl_int code = CL_SUCCESS;
    cl_program program = NEXT(clCreateProgramWithBinary)(context, num_devices, device_list, lengths,
                                                         binaries, binary_status, &code);
    kiln_books_return(__func__, code, errcode_ret);
    const kiln_recipe recipe =
        program ? kiln_recipe_look_up(binaries[0], lengths[0]) : (kiln_recipe){0};
    return add(program, (program_record){.recipe = recipe,
                                         recipe.size ? KILN_OBSTACLE_NONE : KILN_OBSTACLE_BINARY,
                                         kiln_recipe_hand_in(&recipe)});
}

cl_program clCreateProgramWithBuiltInKernels(cl_context context, cl_uint num_devices,
                                             const cl_device_id *device_list,
                                             const char *kernel_names, cl_int *errcode_ret)
{
    cl_int code = CL_SUCCESS;
    cl_program program = NEXT(clCreateProgramWithBuiltInKernels)(context, num_devices, device_list,
                                                                 kernel_names, &code);
    kiln_books_return(__func__, code, errcode_ret);
    return add(program, (program_record){.obstacle = KILN_OBSTACLE_BUILT_IN});
}

cl_program clCreateProgramWithIL(cl_context context, const void *il, size_t length,
                                 cl_int *errcode_ret)
{
    cl_int code = CL_SUCCESS;
    cl_program program = NEXT(clCreateProgramWithIL)(context, il, length, &code);
    kiln_books_return(__func__, code, errcode_ret);
    return add(program, (program_record){.obstacle = KILN_OBSTACLE_INTERMEDIATE});
}

/* Before the build, whose callback may already make kernels. */
static void write_recipe(cl_program program, const char *options, cl_uint header_count,
                         const cl_program *headers, const char *const *names)
{
    program_record *record = find(program);
    if (!record || !record->source.bytes)
        return;
    char *folder = getcwd(NULL, 0);
    kiln_recipe_clear(&record->recipe);
    kiln_recipe_add(&record->recipe, KILN_RECIPE_OPTIONS, folder, options);
    for (cl_uint i = 0; headers && names && i < header_count; i++)
        if (find(headers[i]))
            kiln_recipe_add(&record->recipe, KILN_RECIPE_HEADER, names[i],
                            find(headers[i])->source.bytes);
    kiln_recipe_add(&record->recipe, KILN_RECIPE_SOURCE, NULL, record->source.bytes);
    record->recipe.is_spoilt |= record->source.is_spoilt;
    record->number = kiln_recipe_hand_in(&record->recipe);
    free(folder);
}

static cl_int note_build(const char *call, cl_int code, uint64_t start_ns)
{
    kiln_books_span(
        (kiln_ledger_span){KILN_ACTIVITY_BUILD, .start_ns = start_ns, kiln_now() - start_ns}, 0, 1);
    return kiln_books_check(call, code);
}

cl_int clBuildProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                      const char *options, build_callback pfn_notify, void *user_data)
{
    write_recipe(program, options, 0, NULL, NULL);
    const uint64_t start_ns = kiln_now();
    return note_build(
        __func__,
        NEXT(clBuildProgram)(program, num_devices, device_list, options, pfn_notify, user_data),
        start_ns);
}

cl_int clCompileProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                        const char *options, cl_uint num_input_headers,
                        const cl_program *input_headers, const char **header_include_names,
                        build_callback pfn_notify, void *user_data)
{
    write_recipe(program, options, num_input_headers, input_headers, header_include_names);
    const uint64_t start_ns = kiln_now();
    return note_build(__func__,
                      NEXT(clCompileProgram)(program, num_devices, device_list, options,
                                             num_input_headers, input_headers, header_include_names,
                                             pfn_notify, user_data),
                      start_ns);
}

/* Its callback may make kernels before the call returns, or run after that. */
typedef struct {
    program_record record;
    bool is_added;
    _Atomic int users;
    build_callback notify;
    void *user_data;
} linking;

static void add_linked(linking *self, cl_program program)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (!self->is_added)
        add(program, self->record);
    self->is_added = true;
    pthread_mutex_unlock(&lock);
    if (--self->users == 0)
        free(self);
}

static void CL_CALLBACK on_linked(cl_program program, void *data)
{
    const build_callback notify = ((linking *)data)->notify;
    void *user_data = ((linking *)data)->user_data;
    add_linked(data, program);
    notify(program, user_data);
}

static program_record join_units(const cl_program *units, cl_uint count)
{
    program_record record = {.number = 0};
    for (cl_uint i = 0; units && !record.obstacle && i < count; i++)
        if (kiln_program_number(units[i], &record.obstacle))
            kiln_recipe_append(&record.recipe, find(units[i])->recipe.bytes,
                               find(units[i])->recipe.size);
    if (record.obstacle)
        kiln_recipe_clear(&record.recipe);
    record.number = kiln_recipe_hand_in(&record.recipe);
    return record;
}

cl_program clLinkProgram(cl_context context, cl_uint num_devices, const cl_device_id *device_list,
                         const char *options, cl_uint num_input_programs,
                         const cl_program *input_programs, build_callback pfn_notify,
                         void *user_data, cl_int *errcode_ret)
{
    linking *self = malloc(sizeof *self);
    if (self)
        *self = (linking){join_units(input_programs, num_input_programs),
                          .users = pfn_notify ? 2 : 1, pfn_notify, user_data};
    const bool is_relayed = self && pfn_notify;
    const uint64_t start_ns = kiln_now();
    cl_int code = CL_SUCCESS;
    cl_program program = NEXT(clLinkProgram)(
        context, num_devices, device_list, options, num_input_programs, input_programs,
        is_relayed ? on_linked : pfn_notify, is_relayed ? self : user_data, &code);
    *(errcode_ret ? errcode_ret : &code) = note_build(__func__, code, start_ns);
    if (self)
        add_linked(self, program);
    return program;
}

static void file_binaries(cl_program program, const unsigned char *const *binaries)
{
    const program_record *record = find(program);
    size_t sizes[64];
    size_t length = 0;
    if (record && NEXT(clGetProgramInfo)(program, CL_PROGRAM_BINARY_SIZES, sizeof sizes, sizes,
                                         &length) == CL_SUCCESS)
        for (size_t i = 0; i < length / sizeof *sizes; i++)
            kiln_recipe_file_under(&record->recipe, binaries[i], sizes[i]);
}

cl_int clGetProgramInfo(cl_program program, cl_program_info param_name, size_t param_value_size,
                        void *param_value, size_t *param_value_size_ret)
{
    const cl_int code = NEXT(clGetProgramInfo)(program, param_name, param_value_size, param_value,
                                               param_value_size_ret);
    if (code == CL_SUCCESS && param_name == CL_PROGRAM_BINARIES && param_value)
        file_binaries(program, param_value);
    return kiln_books_check(__func__, code);
}
