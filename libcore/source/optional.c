#include "source/optional.h"

#include "base/bounds.h"
#include "model/abilities.h"
#include "source/name_list.h"

#include <fnmatch.h>

/* The first that matches counts. */
static const kiln_optional all[] = {
    {"halves", "cl_khr_fp16", false, "convert_half* as_half* read_imageh write_imageh",
     "half half[2348] half16 HALF_MAX HALF_MIN HALF_EPSILON cl_khr_fp16"},
    {"doubles", "cl_khr_fp64 __opencl_c_fp64", false, "convert_double* as_double*",
     "double double[2348] double16 DBL_MAX DBL_MIN DBL_EPSILON cl_khr_fp64 __opencl_c_fp64"},
    {"work-group functions", "__opencl_c_work_group_collective_functions", true,
     "work_group_reduce_* work_group_scan_* work_group_broadcast work_group_all work_group_any",
     ""},
    {"subgroup shuffles", "cl_khr_subgroup_shuffle", true,
     "sub_group_shuffle sub_group_shuffle_xor", ""},
    {"relative subgroup shuffles", "cl_khr_subgroup_shuffle_relative", true,
     "sub_group_shuffle_up sub_group_shuffle_down", ""},
    {"subgroup ballots", "cl_khr_subgroup_ballot", true,
     "sub_group_*ballot* sub_group_broadcast_first sub_group_non_uniform_broadcast "
     "get_sub_group_??_mask",
     ""},
    {"non-uniform subgroup votes", "cl_khr_subgroup_non_uniform_vote", true,
     "sub_group_elect sub_group_non_uniform_a*", ""},
    {"non-uniform subgroup arithmetic", "cl_khr_subgroup_non_uniform_arithmetic", true,
     "sub_group_non_uniform_*", ""},
    {"clustered subgroup reductions", "cl_khr_subgroup_clustered_reduce", true,
     "sub_group_clustered_reduce_*", ""},
    {"subgroup rotations", "cl_khr_subgroup_rotate", true, "sub_group_*rotate", ""},
    {"subgroups", KILN_SUBGROUPS, true,
     "sub_group_reduce_* sub_group_scan_* sub_group_broadcast sub_group_barrier sub_group_all "
     "sub_group_any get_sub_group_* get_*num_sub_groups get_max_sub_group_size",
     ""},
    {"Intel subgroup functions", "cl_intel_subgroups", false, "intel_sub_group_*", ""},
    {"Qualcomm subgroup shuffles", "cl_qcom_subgroup_shuffle", false, "qcom_sub_group_shuffle*",
     ""},
    {"AMD media functions", "cl_amd_media_ops", false,
     "amd_*align amd_*pack* amd_lerp amd_sad amd_sad4 amd_sadhi", ""},
    {"integer dot products", "cl_khr_integer_dot_product", true, "dot_acc_sat* dot_4x8packed_*",
     ""},
    {"pipes", "__opencl_c_pipes", true, "read_pipe write_pipe *reserve_*_pipe get_pipe_*",
     "reserve_id_t"},
    {"queues on the device", "__opencl_c_device_enqueue", true,
     "enqueue_kernel get_default_queue ndrange_[123]D", "ndrange_t clk_event_t"},
    {"generic address space", "__opencl_c_generic_address_space", true,
     "to_global to_local to_private get_fence", ""},
    {"OpenCL C 2.0 or later", NULL, true,
     "atomic_*_explicit atomic_fetch_* atomic_load atomic_store atomic_init atomic_exchange "
     "atomic_compare_exchange_* atomic_work_item_fence get_*_linear_id get_enqueued_local_size "
     "work_group_barrier ctz",
     "atomic_int atomic_uint atomic_long atomic_ulong atomic_float atomic_flag memory_order_* "
     "memory_scope_*"},
};

static bool matches(const char *patterns, const char *name)
{
    char text[KILN_MAX_NAME_LENGTH];
    for (kiln_token pattern; kiln_name_list_next(&patterns, &pattern);) {
        kiln_print(text, sizeof text, "%.*s", (int)pattern.length, pattern.text);
        if (fnmatch(text, name, 0) == 0)
            return true;
    }
    return false;
}

const kiln_optional *kiln_optional_find(kiln_token name, bool is_called)
{
    char text[KILN_MAX_NAME_LENGTH];
    kiln_print(text, sizeof text, "%.*s", (int)name.length, name.text);
    for (size_t i = 0; i < KILN_LENGTH(all); i++)
        if (matches(all[i].words, text) || (is_called && matches(all[i].functions, text)))
            return &all[i];
    return NULL;
}
