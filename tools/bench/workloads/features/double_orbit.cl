/* Lorenz's equations, by Euler's method. */
kernel void advance(global double *x, global double *y, global double *z, double dt, int steps) {
    int i = get_global_id(0);
    for (int step = 0; step < steps; step++) {
        double dx = 10 * (y[i] - x[i]), dy = x[i] * (28 - z[i]) - y[i];
        double dz = x[i] * y[i] - 8.0 / 3 * z[i];
        x[i] += dt * dx;
        y[i] += dt * dy;
        z[i] += dt * dz;
    }
}
