// One generation of Conway's Game of Life, on an n-by-n board whose edges wrap around.
kernel void life(int n, global const int *board, global int *next)
{
    int x = get_global_id(0), y = get_global_id(1);
    int alive = board[y * n + x];
    int neighbours = -alive;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            neighbours += board[(y + dy + n) % n * n + (x + dx + n) % n];
    next[y * n + x] = neighbours == 3 || (alive && neighbours == 2);
}
