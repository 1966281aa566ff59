#include "kernels.cl"
