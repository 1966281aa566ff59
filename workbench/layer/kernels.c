#include "workbench/layer/kernels.h"

#include "workbench/layer/books.h"
#include "workbench/layer/objects.h"
#include "workbench/layer/programs.h"

#include <stdlib.h>
#include <string.h>

kiln_kernel_record *kiln_kernel_find(cl_kernel kernel)
{
    return kiln_object_find(KILN_OBJECT_KERNEL, kernel);
}

static void clear_record(void *data)
{
    const kiln_kernel_record *record = data;
    for (size_t i = 0; i < record->argument_count; i++)
        free(record->arguments[i].value);
}

static kiln_kernel_record *add_record(cl_kernel kernel, size_t argument_count)
{
    kiln_kernel_record *record =
        kiln_object_add(KILN_OBJECT_KERNEL, kernel,
                        sizeof *record + argument_count * sizeof *record->arguments, clear_record);
    if (record)
        record->argument_count = argument_count;
    return record;
}

static cl_kernel add(cl_kernel kernel, cl_program program)
{
    char name[4096] = "";
    cl_uint count = 0;
    if (!kernel)
        return NULL;
    NEXT(clGetKernelInfo)(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    NEXT(clGetKernelInfo)(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    kiln_kernel_record *record = add_record(kernel, count);
    if (record)
        record->entry = kiln_books_kernel(name, kiln_program_number(program, &record->obstacle));
    return kernel;
}

static void remember(kiln_kernel_record *record, size_t index, kiln_kernel_argument given)
{
    if (!record || index >= record->argument_count)
        return;
    kiln_kernel_argument *kept = &record->arguments[index];
    if (given.kind == KILN_GIVEN_VALUE && given.size > kept->room) {
        free(kept->value);
        kept->room = (kept->value = malloc(given.size)) ? given.size : 0;
    }
    kept->kind = given.kind == KILN_GIVEN_VALUE && !kept->value ? KILN_GIVEN_NOTHING : given.kind;
    kept->size = given.size;
    if (kept->kind == KILN_GIVEN_VALUE)
        memcpy(kept->value, given.value, given.size);
}

cl_kernel clCreateKernel(cl_program program, const char *kernel_name, cl_int *errcode_ret)
{
    cl_int code = CL_SUCCESS;
    cl_kernel kernel = NEXT(clCreateKernel)(program, kernel_name, &code);
    *(errcode_ret ? errcode_ret : &code) = kiln_books_check_kernel(
        __func__,
        code != CL_SUCCESS && kernel_name ? kiln_books_kernel(kernel_name, 0) : KILN_NO_KERNEL,
        code);
    return add(kernel, program);
}

cl_int clCreateKernelsInProgram(cl_program program, cl_uint num_kernels, cl_kernel *kernels,
                                cl_uint *num_kernels_ret)
{
    cl_uint count = 0;
    const cl_int code = NEXT(clCreateKernelsInProgram)(program, num_kernels, kernels, &count);
    for (cl_uint i = 0; code == CL_SUCCESS && kernels && i < count && i < num_kernels; i++)
        add(kernels[i], program);
    if (num_kernels_ret && (code == CL_SUCCESS || count > 0))
        *num_kernels_ret = count;
    return kiln_books_check(__func__, code);
}

cl_kernel clCloneKernel(cl_kernel source_kernel, cl_int *errcode_ret)
{
    cl_int code = CL_SUCCESS;
    cl_kernel kernel = NEXT(clCloneKernel)(source_kernel, &code);
    kiln_books_return(__func__, code, errcode_ret);
    const kiln_kernel_record *original = kiln_kernel_find(source_kernel);
    kiln_kernel_record *copy = original ? add_record(kernel, original->argument_count) : NULL;
    if (copy)
        *copy = *original;
    for (size_t i = 0; copy && i < copy->argument_count; i++)
        remember(copy, i, original->arguments[i]);
    return kernel;
}

static cl_int note_argument(const char *call, cl_int code, cl_kernel kernel, cl_uint index,
                            kiln_kernel_argument given)
{
    kiln_kernel_record *record = kiln_kernel_find(kernel);
    if (code == CL_SUCCESS)
        remember(record, index, given);
    return kiln_books_check_kernel(call, record ? record->entry : KILN_NO_KERNEL, code);
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint arg_index, size_t arg_size, const void *arg_value)
{
    return note_argument(__func__, NEXT(clSetKernelArg)(kernel, arg_index, arg_size, arg_value),
                         kernel, arg_index,
                         (kiln_kernel_argument){arg_value ? KILN_GIVEN_VALUE : KILN_GIVEN_SIZE,
                                                arg_size, .value = (void *)arg_value});
}

cl_int clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint arg_index, const void *arg_value)
{
    return note_argument(
        __func__, NEXT(clSetKernelArgSVMPointer)(kernel, arg_index, arg_value), kernel, arg_index,
        (kiln_kernel_argument){.kind = arg_value ? KILN_GIVEN_SVM : KILN_GIVEN_SIZE});
}

cl_int clSetKernelExecInfo(cl_kernel kernel, cl_kernel_exec_info param_name,
                           size_t param_value_size, const void *param_value)
{
    const cl_int code =
        NEXT(clSetKernelExecInfo)(kernel, param_name, param_value_size, param_value);
    kiln_kernel_record *record = kiln_kernel_find(kernel);
    if (record && code == CL_SUCCESS && param_name == CL_KERNEL_EXEC_INFO_SVM_PTRS)
        record->obstacle = KILN_OBSTACLE_SVM;
    return kiln_books_check(__func__, code);
}
