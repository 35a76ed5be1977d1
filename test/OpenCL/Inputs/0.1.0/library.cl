// Compiled, and linked with -create-library into library.bin.
float twice(float x) { return ldexp(x, 1); }
