/* The signature of an OpenCL C built-in, read from its mangled name.
 *
 * Producers mangle one function in several ways: SPIR numbers address spaces differently, and the
 * order of qualifiers has changed over the years. The library is therefore indexed by a key that
 * holds only what overloading depends on, such as "vload4(j,*1f)" or "fmax(v4f,f)". */
#ifndef AMDIL_BUILTINS_SIGNATURE_H
#define AMDIL_BUILTINS_SIGNATURE_H

#include <stdbool.h>

enum { SIGNATURE_MAX_NAME = 64, SIGNATURE_MAX_PARAMS = 6, SIGNATURE_MAX_KEY = 160 };

typedef struct {
    char element;           /* The Itanium ABI's letter; 'H' is half and 'E' is event_t. */
    unsigned width;         /* 1 for a scalar. */
    unsigned address_space; /* 0 unless this is a pointer. */
} SignatureParam;

typedef struct {
    char name[SIGNATURE_MAX_NAME];
    SignatureParam params[SIGNATURE_MAX_PARAMS];
    unsigned param_count;
} Signature;

typedef struct {
    char text[SIGNATURE_MAX_KEY];
} SignatureKey;

/* False if no function of the library could have this name. */
bool signature_parse(const char *mangled, Signature *signature);

SignatureKey signature_key(const char *prefix, const Signature *signature);

/* The width of the widest parameter. */
unsigned signature_width(const Signature *signature);

/* The same function on one element: convert_int4_sat(float4) gives convert_int_sat(float). */
Signature signature_of_element(const Signature *signature);

#endif
