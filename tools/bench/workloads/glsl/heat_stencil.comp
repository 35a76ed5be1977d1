OUTPUT(0, float, next);
INPUT(1, float, heat);
VALUE(2) int side;
VALUE(3) float rate;

void main() {
    if (min(ID.x, min(ID.y, ID.z)) < 1 || max(ID.x, max(ID.y, ID.z)) >= side - 1)
        return;
    int plane = side * side, i = ID.z * plane + ID.y * side + ID.x;
    float around = heat[i - 1] + heat[i + 1] + heat[i - side] + heat[i + side] + heat[i - plane] +
                   heat[i + plane];
    next[i] = heat[i] + rate * (around - 6 * heat[i]);
}
