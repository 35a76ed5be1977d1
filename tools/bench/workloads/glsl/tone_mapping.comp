OUTPUT(0, vec4, pixels);
VALUE(1) float gamma;

void main() {
    vec4 pixel = pixels[ID.x];
    float luminance = dot(pixel.xyz, vec3(0.2126, 0.7152, 0.0722));
    pixels[ID.x] = vec4(pow(pixel.xyz / (1 + luminance), vec3(gamma)), pixel.w);
}
