/* The calls of which only a failure matters. */
#include "workbench/layer/books.h"
#include "workbench/layer/layer.h"

typedef void(CL_CALLBACK *context_callback)(const char *, const void *, size_t, void *);
typedef void(CL_CALLBACK *event_callback)(cl_event, cl_int, void *);

#define ANSWER size_t, void *, size_t *
#define WAITING cl_uint, const cl_event *, cl_event *

/* NOLINTBEGIN(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name) */
#define DECLARE(type, name) type name
#define PASS(type, name) name
#define EACH_1(f, a) f(a, p1)
#define EACH_2(f, a, ...) f(a, p2), EACH_1(f, __VA_ARGS__)
#define EACH_3(f, a, ...) f(a, p3), EACH_2(f, __VA_ARGS__)
#define EACH_4(f, a, ...) f(a, p4), EACH_3(f, __VA_ARGS__)
#define EACH_5(f, a, ...) f(a, p5), EACH_4(f, __VA_ARGS__)
#define EACH_6(f, a, ...) f(a, p6), EACH_5(f, __VA_ARGS__)
#define EACH_7(f, a, ...) f(a, p7), EACH_6(f, __VA_ARGS__)
#define EACH_8(f, a, ...) f(a, p8), EACH_7(f, __VA_ARGS__)
#define NINTH(a, b, c, d, e, f, g, h, ninth, ...) ninth
#define EACH(f, ...)                                                                               \
    NINTH(__VA_ARGS__, EACH_8, EACH_7, EACH_6, EACH_5, EACH_4, EACH_3, EACH_2, EACH_1, none)       \
    (f, __VA_ARGS__)

#define OWN(name)
#define CODE(name, ...)                                                                            \
    cl_int name(EACH(DECLARE, __VA_ARGS__))                                                        \
    {                                                                                              \
        return kiln_books_check(__func__, NEXT(name)(EACH(PASS, __VA_ARGS__)));                    \
    }
#define MAKES(type, name, ...)                                                                     \
    type name(EACH(DECLARE, __VA_ARGS__), cl_int *returned)                                        \
    {                                                                                              \
        cl_int code = CL_SUCCESS;                                                                  \
        type made = NEXT(name)(EACH(PASS, __VA_ARGS__), &code);                                    \
        kiln_books_return(__func__, code, returned);                                               \
        return made;                                                                               \
    }

#include "workbench/layer/calls.def"
/* NOLINTEND(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name) */
