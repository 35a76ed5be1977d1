/* Gives each column a mean of 0 and a variance of 1. */
kernel void standardise(global float *table, int rows, int columns) {
    int column = get_global_id(0);
    float mean = 0, variance = 0;
    for (int row = 0; row < rows; row++)
        mean += table[row * columns + column];
    mean /= rows;
    for (int row = 0; row < rows; row++) {
        float apart = table[row * columns + column] - mean;
        variance += apart * apart;
    }
    float deviation = sqrt(variance / rows);
    for (int row = 0; row < rows; row++)
        table[row * columns + column] = (table[row * columns + column] - mean) / deviation;
}
