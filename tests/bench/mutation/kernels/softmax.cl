// The softmax of each row, one row for each work-item.

kernel void ref(global const float *logits, global float *probs, int batch, int classes)
{
    int b = get_global_id(0);
    if (b >= batch)
        return;
    float top = -INFINITY, total = 0;
    for (int c = 0; c < classes; c++)
        top = fmax(top, logits[b * classes + c]);
    for (int c = 0; c < classes; c++)
        total += exp(logits[b * classes + c] - top);
    for (int c = 0; c < classes; c++)
        probs[b * classes + c] = exp(logits[b * classes + c] - top) / total;
}

kernel void original(global const float *logits, global float *probs, int batch, int classes)
{
    int b = get_global_id(0);
    if (b >= batch)
        return;
    int offset = b * classes;
    float peak = logits[offset];
    for (int c = 1; c < classes; c++)
        peak = fmax(peak, logits[offset + c]);
    float denom = 0.0f;
    for (int c = 0; c < classes; c++) {
        float e = exp(logits[offset + c] - peak);
        probs[offset + c] = e;
        denom += e;
    }
    float inv = 1.0f / denom;
    for (int j = 0; j < classes; j++)
        probs[offset + j] *= inv;
}
// bug unstable: logits[offset + c] - peak ==> logits[offset + c]
// bug initial: peak = logits[offset]; ==> peak = 0.0f;
// bug unstable: fmax(peak ==> fmin(peak
// bug shape: b * classes ==> b * batch
// bug accumulate: denom += e ==> denom = e
// bug bounds: int j = 0 ==> int j = 1

kernel void rewrite_online(global const float *logits, global float *probs, int batch, int classes)
{
    int b = get_global_id(0);
    if (b >= batch)
        return;
    global const float *row = logits + b * classes;
    float peak = row[0], denom = 1.0f;
    for (int c = 1; c < classes; c++) {
        float higher = fmax(peak, row[c]);
        denom = denom * exp(peak - higher) + exp(row[c] - higher);
        peak = higher;
    }
    for (int c = 0; c < classes; c++)
        probs[b * classes + c] = exp(row[c] - peak) / denom;
}

kernel void rewrite_log_domain(global const float *logits, global float *probs, int batch, int classes)
{
    int b = get_global_id(0);
    if (b >= batch)
        return;
    global const float *row = logits + b * classes;
    float peak = -FLT_MAX, denom = 0.0f;
    for (int c = 0; c < classes; c++)
        peak = fmax(peak, row[c]);
    for (int c = classes - 1; c >= 0; c--)
        denom += exp(row[c] - peak);
    for (int c = 0; c < classes; c++)
        probs[b * classes + c] = exp((row[c] - peak) - log(denom));
}
