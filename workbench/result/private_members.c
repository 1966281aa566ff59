#include "workbench/result/members.h"

#include "model/result.h"

static const kiln_field trait_fields[] = {
    {KILN_FIELD("dimensions", SIZE, kiln_traits, dimensions)},
    {KILN_FIELD("granule", SHAPE, kiln_traits, granule), .length = 3},
    {KILN_FIELD("room", SHAPE, kiln_traits, room), .length = 3},
    {KILN_FIELD("numbers", SHAPE, kiln_traits, numbers), .length = 4},
    {KILN_FIELD("uses_groups", FLAG, kiln_traits, uses_groups)},
    {KILN_FIELD("suits_any_group", FLAG, kiln_traits, suits_any_group)},
    {KILN_FIELD("names_its_group", FLAG, kiln_traits, names_its_group)},
    {KILN_FIELD("has_group_for_each", FLAG, kiln_traits, has_group_for_each)},
    {KILN_FIELD("shares_memory", FLAG, kiln_traits, shares_memory)},
    {KILN_FIELD("strides", FLAG, kiln_traits, strides)},
    {KILN_FIELD("uses_atomics", FLAG, kiln_traits, uses_atomics)},
    {KILN_FIELD("takes_tickets", FLAG, kiln_traits, takes_tickets)},
    {KILN_FIELD("takes_integers", FLAG, kiln_traits, takes_integers)},
    {KILN_FIELD("computes_wide", FLAG, kiln_traits, computes_wide)},
    {KILN_FIELD("follows_inputs", FLAG, kiln_traits, follows_inputs)},
    {0},
};

static const kiln_field footprint_fields[] = {
    {KILN_FIELD("name", TEXT, kiln_footprint, name)},
    {KILN_FIELD("extent", SIZE, kiln_footprint, extent)},
    {0},
};

static const kiln_field parameter_fields[] = {
    {KILN_FIELD("name", TEXT, kiln_parameter_facts, name)},
    {KILN_FIELD("argument", TEXT, kiln_parameter_facts, argument)},
    {KILN_FIELD("declared", TEXT, kiln_parameter_facts, declared)},
    {KILN_FIELD("is_read_only", FLAG, kiln_parameter_facts, is_read_only)},
    {KILN_FIELD("takes_type", FLAG, kiln_parameter_facts, takes_type)},
    {KILN_FIELD("pixel", OPTIONAL_TEXT, kiln_parameter_facts, pixel)},
    {KILN_FIELD("size", SHAPE, kiln_parameter_facts, size), .length = 3},
    {0},
};

static const kiln_field record_type_fields[] = {
    {KILN_FIELD("name", TEXT, kiln_record_type, name)},
    {KILN_FIELD("dtype", TEXT, kiln_record_type, dtype)},
    {0},
};

static const kiln_field passed_value_fields[] = {
    {KILN_FIELD("name", TEXT, kiln_passed_value, name)},
    {KILN_FIELD("numbers", TEXT, kiln_passed_value, numbers)},
    {0},
};

static const kiln_field culprit_fields[] = {
    {KILN_FIELD("diagnostic", SIZE, kiln_culprit, diagnostic)},
    {KILN_FIELD("kernel", OPTIONAL_TEXT, kiln_culprit, kernel)},
    {KILN_FIELD("item", POINT, kiln_culprit, item), .length = 3},
    {0},
};

const kiln_field kiln_private_fields[] = {
    {KILN_FIELD("cause", ENUM, kiln_extras, cause)},
    {KILN_FIELD("has_matched", FLAG, kiln_extras, has_matched)},
    {KILN_FIELD("instructions", SIZE, kiln_extras, instructions)},
    {KILN_FIELD("is_unfinished", FLAG, kiln_extras, is_unfinished)},
    {KILN_FIELD("wore_checker", FLAG, kiln_extras, wore_checker)},
    {KILN_FIELD("has_until", FLAG, kiln_extras, has_until)},
    {KILN_FIELD("follows_launch", FLAG, kiln_extras, follows_launch)},
    {KILN_FIELD("size_origin", ENUM, kiln_extras, size_origin)},
    {KILN_FIELD("may_print", FLAG, kiln_extras, may_print)},
    {KILN_FIELD("missing_header", OPTIONAL_TEXT, kiln_extras, missing_header)},
    {KILN_FIELD("missing_names", OPTIONAL_TEXT, kiln_extras, missing_names)},
    {KILN_FIELD("breaks_assumption", FLAG, kiln_extras, breaks_assumption)},
    {KILN_FIELD("planned_note_count", SIZE, kiln_extras, planned_note_count)},
    {KILN_FIELD("tested", RECORD, kiln_extras, tested), .fields = trait_fields},
    {KILN_FIELD("reference", RECORD, kiln_extras, reference), .fields = trait_fields},
    {KILN_FIELD("form", OPTIONAL_TEXT, kiln_extras, form)},
    {KILN_FIELD("form_defines", OPTIONAL_TEXT, kiln_extras, form_defines)},
    {KILN_FIELD("inputs_take", OPTIONAL_TEXT, kiln_extras, inputs_take)},
    {KILN_FIELD("reference_takes", OPTIONAL_TEXT, kiln_extras, reference_takes)},
    KILN_LIST("second_guesses", RECORDS, kiln_extras, second_guesses, second_guess_count,
              kiln_guess_fields),
    KILN_LIST("culprits", RECORDS, kiln_extras, culprits, culprit_count, culprit_fields),
    KILN_LIST("footprints", RECORDS, kiln_extras, footprints, footprint_count, footprint_fields),
    KILN_LIST("parameters", RECORDS, kiln_extras, parameters, parameter_count, parameter_fields),
    KILN_LIST("record_types", RECORDS, kiln_extras, record_types, record_type_count,
              record_type_fields),
    KILN_LIST("passed_values", RECORDS, kiln_extras, passed_values, passed_value_count,
              passed_value_fields),
    KILN_LIST("lap_run_ns", SIZES, kiln_extras, laps.run_ns, laps.run_count, NULL),
    KILN_LIST("lap_launch_ns", SIZES, kiln_extras, laps.launch_ns, laps.launch_count, NULL),
    {KILN_FIELD("shares_buffers", FLAG, kiln_extras, laps.shares_buffers)},
    {0},
};
