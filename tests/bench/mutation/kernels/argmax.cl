// The place of each row's highest score; the first of equals wins.

kernel void ref(global const float *scores, global int *labels, int num_rows, int num_cols)
{
    int row = get_global_id(0);
    if (row >= num_rows)
        return;
    int best = 0;
    for (int c = 1; c < num_cols; c++)
        if (scores[row * num_cols + c] > scores[row * num_cols + best])
            best = c;
    labels[row] = best;
}

kernel void original(global const float *scores, global int *labels, int num_rows, int num_cols)
{
    int row = get_global_id(0);
    if (row >= num_rows)
        return;
    float bestScore = -INFINITY;
    int bestIndex = 0;
    for (int c = 0; c < num_cols; c++) {
        float score = scores[row * num_cols + c];
        if (score > bestScore) {
            bestScore = score;
            bestIndex = c;
        }
    }
    labels[row] = bestIndex;
}
// bug initial: -INFINITY ==> 0.0f
// bug ties: score > bestScore ==> score >= bestScore
// bug shape: row * num_cols ==> row * num_rows
// bug bounds: c < num_cols ==> c < num_cols - 1
// bug overflow: int bestIndex ==> uchar bestIndex
// bug operator: bestScore = score; ==>

kernel void rewrite_from_the_end(global const float *scores, global int *labels, int num_rows, int num_cols)
{
    int row = get_global_id(0);
    if (row >= num_rows)
        return;
    global const float *s = scores + row * num_cols;
    int best = num_cols - 1;
    for (int c = num_cols - 2; c >= 0; c--)
        best = s[c] >= s[best] ? c : best;
    labels[row] = best;
}

kernel void rewrite_two_passes(global const float *scores, global int *labels, int num_rows, int num_cols)
{
    for (int row = get_global_id(0); row < num_rows; row += get_global_size(0)) {
        global const float *s = scores + row * num_cols;
        float top = s[0];
        for (int c = 1; c < num_cols; c++)
            top = fmax(top, s[c]);
        int c = 0;
        while (c < num_cols - 1 && s[c] != top)
            c++;
        labels[row] = c;
    }
}
