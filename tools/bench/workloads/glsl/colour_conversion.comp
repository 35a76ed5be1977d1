OUTPUT(0, uint, result);
INPUT(1, uint, pixels);

void main() {
    ivec4 yuv = ivec4(bytes_of(pixels[ID.x])) - ivec4(16, 128, 128, 0);
    ivec3 rgb = 298 * yuv.x + ivec3(0, -100, 516) * yuv.y + ivec3(409, -208, 0) * yuv.z;
    rgb = clamp((rgb + 128) >> 8, 0, 255);
    result[ID.x] = rgb.x | rgb.y << 8 | rgb.z << 16 | yuv.w << 24;
}
