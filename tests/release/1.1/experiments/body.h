typedef struct {
    char kind;
    float mass;
} body;
