#include "source/launch_rules.h"

#include "base/error.h"
#include "base/size.h"

#include <string.h>

static size_t largest_divisor(size_t number, size_t at_most)
{
    while (number % at_most != 0)
        at_most--;
    return at_most;
}

void kiln_fit_work_group(const kiln_signature *kernel, const kiln_device *device,
                         const size_t *global, size_t local[3])
{
    const size_t rank = kiln_shape_rank(local);
    for (size_t d = 0; d < rank; d++)
        local[d] = kiln_size_min(local[d], kiln_size_max(device->largest_work_items[d], 1));
    while (kiln_shape_volume(local) > kiln_size_max(kernel->summary.largest_work_group, 1)) {
        size_t longest = 0;
        for (size_t d = 1; d < rank; d++)
            longest = local[d] >= local[longest] ? d : longest;
        local[longest] =
            rank == 1 ? kiln_size_max(kernel->summary.largest_work_group, 1) : local[longest] / 2;
    }
    for (size_t d = 0; global && d < rank; d++)
        local[d] = largest_divisor(global[d], local[d]);
}

static bool suggest(const kiln_signature *kernel, const kiln_device *device, const size_t *global,
                    const size_t local[3], kiln_error *error)
{
    size_t fitting[3];
    memcpy(fitting, local, sizeof fitting);
    kiln_fit_work_group(kernel, device, global, fitting);
    kiln_error_append(error, " A work-group of %s works.", kiln_format_sizes(fitting).text);
    return false;
}

static bool check_declared(const kiln_signature *kernel, const size_t local[3], kiln_error *error)
{
    const size_t *declared = kernel->summary.required_work_group;
    for (size_t d = 0; d < 3; d++)
        if (kiln_size_max(local[d], 1) != declared[d])
            return kiln_refuse(
                error,
                "%s declares reqd_work_group_size(%s), so its work-group must be that, not %s.",
                kernel->summary.name, kiln_format_sizes(declared).text,
                local[0] ? kiln_format_sizes(local).text : "left to the driver");
    return true;
}

static bool check_limits(const kiln_signature *kernel, const kiln_device *device,
                         const size_t *global, const size_t local[3], kiln_error *error)
{
    const bool declared = kernel->summary.required_work_group[0] != 0;
    if (declared && !check_declared(kernel, local, error))
        return false;
    /* NVIDIA reports 256 for every kernel, and launches any group that its registers allow. */
    const bool may_pass = declared || (device->vendor && strstr(device->vendor, "NVIDIA"));
    const size_t limit = may_pass ? device->largest_work_group : kernel->summary.largest_work_group;
    if (kiln_shape_volume(local) > limit) {
        kiln_error_set(
            error, KILN_REFUSED,
            "A work-group of %s is too large: %s allows %s work-items in one on this device.",
            kiln_format_sizes(local).text, kernel->summary.name, kiln_format_count(limit).text);
        return !declared && suggest(kernel, device, global, local, error);
    }
    for (size_t d = 0; d < 3; d++) {
        if (local[d] <= device->largest_work_items[d])
            continue;
        kiln_error_set(
            error, KILN_REFUSED,
            "A work-group of %s is too long in dimension %zu, where this device allows %zu.",
            kiln_format_sizes(local).text, d, device->largest_work_items[d]);
        return !declared && suggest(kernel, device, global, local, error);
    }
    return true;
}

bool kiln_check_work_group(const kiln_signature *kernel, const kiln_device *device,
                           const size_t local[3], kiln_error *error)
{
    return check_limits(kernel, device, NULL, local, error);
}

static bool check_divides(const kiln_signature *kernel, const kiln_device *device,
                          const kiln_range *range, kiln_error *error)
{
    size_t rounded[3] = {0};
    for (size_t d = 0; d < kiln_shape_rank(range->local); d++)
        rounded[d] = kiln_size_round_up(range->global[d], range->local[d]);
    if (!range->local[0] || memcmp(rounded, range->global, sizeof rounded) == 0)
        return true;
    kiln_error_set(
        error, KILN_REFUSED,
        "A work-group of %s does not divide the range of %s, and OpenCL needs whole groups. "
        "A range of %s works if the kernel checks its index.",
        kiln_format_sizes(range->local).text, kiln_format_sizes(range->global).text,
        kiln_format_sizes(rounded).text);
    return !kernel->summary.required_work_group[0] &&
           suggest(kernel, device, range->global, range->local, error);
}

static bool has_gap(const size_t shape[3])
{
    return (!shape[0] && shape[1]) || (!shape[1] && shape[2]);
}

bool kiln_check_range(const kiln_signature *kernel, const kiln_device *device,
                      const kiln_range *range, kiln_error *error)
{
    const size_t rank = kiln_shape_rank(range->global);
    const size_t local_rank = kiln_shape_rank(range->local);
    if (rank == 0 || has_gap(range->global))
        return kiln_refuse(error, "The range is empty: each dimension needs at least 1 work-item.");
    if (has_gap(range->local))
        return kiln_refuse(error, "The work-group is empty: give every dimension a size, or none.");
    if (local_rank != 0 && local_rank != rank)
        return kiln_refuse(
            error, "The range %s has %zu dimension%s, and so must the work-group, which is %s.",
            kiln_format_sizes(range->global).text, rank, kiln_plural(rank),
            kiln_format_sizes(range->local).text);
    return check_limits(kernel, device, range->global, range->local, error) &&
           check_divides(kernel, device, range, error);
}

bool kiln_check_constant_memory(const kiln_parameter *parameter, const kiln_device *device,
                                size_t bytes, kiln_error *error)
{
    return parameter->kind != KILN_PARAMETER_CONSTANT || bytes <= device->constant_memory ||
           kiln_refuse(error,
                       "%s needs %s bytes of constant memory, and this device has %s. Make it "
                       "that small, or declare it “global const”.",
                       parameter->name, kiln_format_count(bytes).text,
                       kiln_format_count(device->constant_memory).text);
}

bool kiln_check_local_memory(const kiln_signature *kernel, const kiln_device *device,
                             size_t argument_bytes, kiln_error *error)
{
    const size_t bytes = kiln_size_plus(kernel->summary.local_memory, argument_bytes);
    return bytes <= device->local_memory ||
           kiln_refuse(
               error,
               "%s needs %s bytes of local memory for each work-group, and this device "
               "has %s. Shrink its local arrays to that, or keep the data in global memory.",
               kernel->summary.name, kiln_format_count(bytes).text,
               kiln_format_count(device->local_memory).text);
}
