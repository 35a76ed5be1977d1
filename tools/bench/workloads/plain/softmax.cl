kernel void softmax(global float *scores, int classes) {
    global float *row = scores + get_global_id(0) * classes;
    float largest = row[0], sum = 0;
    for (int i = 1; i < classes; i++)
        if (row[i] > largest)
            largest = row[i];
    for (int i = 0; i < classes; i++) {
        row[i] = exp(row[i] - largest);
        sum += row[i];
    }
    for (int i = 0; i < classes; i++)
        row[i] /= sum;
}
