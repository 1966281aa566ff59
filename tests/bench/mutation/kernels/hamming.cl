// How many bits differ between two words.

kernel void ref(global const uint *lhs, global const uint *rhs, global uint *distance, uint nwords)
{
    uint i = get_global_id(0);
    if (i >= nwords)
        return;
    uint bits = 0;
    for (int b = 0; b < 32; b++)
        bits += (lhs[i] >> b & 1) != (rhs[i] >> b & 1);
    distance[i] = bits;
}

kernel void original(global const uint *lhs, global const uint *rhs, global uint *distance, uint nwords)
{
    uint i = get_global_id(0);
    if (i >= nwords)
        return;
    uint v = lhs[i] ^ rhs[i];
    v = v - ((v >> 1) & 0x55555555u);
    v = (v & 0x33333333u) + ((v >> 2) & 0x33333333u);
    v = (v + (v >> 4)) & 0x0F0F0F0Fu;
    v += v >> 8;
    v += v >> 16;
    distance[i] = v & 0x3Fu;
}
// bug operator: lhs[i] ^ rhs[i] ==> lhs[i] | rhs[i]
// bug constant: 0x55555555u ==> 0x5555555u
// bug constant: 0x0F0F0F0Fu ==> 0x0F0Fu
// bug tail: v += v >> 16; ==>
// bug bounds: i >= nwords ==> i > nwords

kernel void rewrite_builtin(global const uint *lhs, global const uint *rhs, global uint *distance, uint nwords)
{
    uint i = get_global_id(0);
    if (i < nwords)
        distance[i] = popcount(lhs[i] ^ rhs[i]);
}

kernel void rewrite_clearing(global const uint *lhs, global const uint *rhs, global uint *distance, uint nwords)
{
    uint i = get_global_id(0);
    if (i >= nwords)
        return;
    distance[i] = 0;
    for (uint v = lhs[i] ^ rhs[i]; v; v &= v - 1)
        distance[i]++;
}
