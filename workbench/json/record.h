/* C structs to and from JSON objects, both ways from one table of fields. */
#pragma once

#include "base/pool.h"

#include <json-glib/json-glib.h>
#include <kiln/result.h>

typedef enum {
    KILN_FIELD_TEXT,
    KILN_FIELD_OPTIONAL_TEXT, /* NULL is null */
    KILN_FIELD_SIZE,
    KILN_FIELD_POSITIVE, /* a size_t whose 0 is null */
    KILN_FIELD_FLAG,
    KILN_FIELD_NUMBER,  /* a double; NaN and infinities are strings */
    KILN_FIELD_MEASURE, /* a double whose NaN is null */
    KILN_FIELD_VALUE,   /* a kiln_value */
    KILN_FIELD_WORD,    /* an enum, by name */
    KILN_FIELD_ENUM,    /* by number */
    KILN_FIELD_SHAPE,   /* size_t[length], without its trailing zeros; null when all are */
    KILN_FIELD_POINT,   /* size_t[length], whole */
    KILN_FIELD_RECORD,  /* null when its first field, a text or a word, is NULL */
    KILN_FIELD_RECORDS, /* a pointer, with its count at `count_offset` */
    KILN_FIELD_TEXTS,   /* likewise */
    KILN_FIELD_SIZES,   /* likewise */
} kiln_field_kind;

/* A table ends with a field that has no name. */
typedef struct kiln_field {
    const char *name;
    kiln_field_kind kind;
    size_t offset;
    size_t length; /* of a shape; of an enum's range; of a record in a list, in bytes */
    size_t count_offset;
    const struct kiln_field *fields;
    const char *(*word)(unsigned value);
    bool is_private; /* only between a worker and its front end */
} kiln_field;

#define KILN_FIELD(name_, kind_, type, member)                                                     \
    .name = (name_), .kind = KILN_FIELD_##kind_, .offset = offsetof(type, member)
#define KILN_LIST_FIELD(name_, kind_, type, member, count, fields_)                                \
    KILN_FIELD(name_, kind_, type, member), .length = sizeof *((type *)NULL)->member,              \
                                            .count_offset = offsetof(type, count),                 \
                                            .fields = (fields_)
#define KILN_LIST(...)                                                                             \
    {                                                                                              \
        KILN_LIST_FIELD(__VA_ARGS__)                                                               \
    }

JsonObject *kiln_record_to_json(const kiln_field *fields, const void *record);
void kiln_record_add_to_json(const kiln_field *fields, const void *record, JsonObject *object);
/* With the private fields. */
JsonObject *kiln_record_to_wire(const kiln_field *fields, const void *record);

/* Texts and lists go into `pool`. A missing or mistyped member reads as empty, zero or unknown. */
void kiln_record_from_json(const kiln_field *fields, JsonObject *object, kiln_pool *pool,
                           void *record);

/* Null for NULL, and for NaN. */
JsonNode *kiln_json_text(const char *text);
JsonNode *kiln_json_measure(double number);
JsonNode *kiln_json_value(kiln_value value);
JsonNode *kiln_json_texts(char *const *texts, size_t count);

/* Takes over `object`. */
char *kiln_json_to_text(JsonObject *object, bool pretty);
/* NULL unless the text is one JSON object. */
JsonObject *kiln_json_from_text(const char *text);
