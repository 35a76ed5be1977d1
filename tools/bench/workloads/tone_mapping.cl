kernel void tone_map(global float4 *pixels, float gamma) {
    float4 pixel = pixels[get_global_id(0)];
    float luminance = dot(pixel.xyz, (float3)(0.2126f, 0.7152f, 0.0722f));
    pixels[get_global_id(0)] = (float4)(pow(pixel.xyz / (1 + luminance), gamma), pixel.w);
}
