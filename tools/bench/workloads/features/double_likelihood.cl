/* The loss of a logistic model, for each sample. */
kernel void loss(global double *out, global const double *x, double slope, double bias, int n) {
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        out[i] = log(1 + exp(-(slope * x[i] + bias)));
}
