/* What may stay in the caller's process, judged as a job goes on. */
#ifndef AMDIL_COMPILER_HARMLESS_H
#define AMDIL_COMPILER_HARMLESS_H

#include "Compiler/compilation.h"

/* docs/embedding.md states these. The bytes and tokens take in the base header's. */
enum {
    HARMLESS_BYTES = 128 << 10,
    HARMLESS_TOKENS = 8192,
    HARMLESS_ELEMENTS = 4096,
    HARMLESS_FIELDS = 64, /* LLVM may turn each copy of a struct into one for each field. */
    HARMLESS_SLOTS = 8192,
    HARMLESS_MIB = 256, /* Twice the most that such a job has been seen to take. */
};

bool may_be_harmless(const Compilation *compilation);

/* Zeroed at the start of a source. */
typedef struct {
    char punctuator;          /* The last token's first character, if it was one. */
    uint32_t attribute_depth; /* One for __attribute__, and one more for each bracket open in it. */
    bool awaits_call, follows_void, in_typedef;
} RecentTokens;

bool is_harmless_token(RecentTokens *recent, const ClangToken *token);

void isolate_if_large(Compilation *compilation, LLVMModuleRef module);

#endif
