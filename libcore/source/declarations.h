/* Reading the types that a source declares. */
#pragma once

#include "source/preprocess.h"

/* Past any qualifiers, address spaces and attributes. */
size_t kiln_skip_qualifiers(const kiln_tokens *tokens, size_t at);

/* A type as it is written before a declarator. */
typedef struct {
    size_t start; /* of its words, such as "unsigned int" or "struct body" */
    size_t end;   /* `start` for an unnamed struct, and where no type stands */
    size_t body;  /* its "{", or 0 */
    size_t next;  /* the declarator */
} kiln_specifier;

kiln_specifier kiln_specifier_read(const kiln_tokens *tokens, size_t at);

typedef struct {
    size_t name;
    bool is_pointer;
    size_t rank; /* of an array */
    size_t next; /* the "," or ";" after it, if all went well */
} kiln_declarator;

kiln_declarator kiln_declarator_read(const kiln_tokens *tokens, size_t at);

/* What a type's name comes to, through its typedefs. */
typedef struct {
    const char *name; /* the last on the way that a compiler would know */
    size_t body;      /* of a struct or a union, else 0 */
    bool is_union;
    bool is_pointer;
    size_t rank;
} kiln_type_origin;

kiln_type_origin kiln_type_look_up(kiln_pool *pool, const kiln_tokens *tokens, const char *name);
/* The same, for one that may have its body with it. */
kiln_type_origin kiln_specifier_look_up(kiln_pool *pool, const kiln_tokens *tokens,
                                        kiln_specifier type);
