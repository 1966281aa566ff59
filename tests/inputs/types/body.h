#ifndef BODY_H
#define BODY_H
#define MARKS 3
typedef float real;

struct spring {
    short end;
    real length;
};

/* Most of it is padding. */
typedef struct {
    char kind;
    float3 pos;
#if MARKS > 8
    double never;
#else
    unsigned short marks[MARKS], age;
#endif
    struct spring springs[2];
    struct {
        long id;
        float3 path[2];
    } inner;
    float mass __attribute__((aligned(32)));
} body;
#endif
