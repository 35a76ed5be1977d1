/* An assembler, disassembler and verifier for every TeraScale chip. Link libamdil-isa.a, which
 * needs only the C library. amdil/instructions.h decodes and encodes single instructions.
 *
 * The functions take any bytes, keep no state, print nothing, and can run on several threads. */
#ifndef AMDIL_ISA_H
#define AMDIL_ISA_H

#include "amdil/instructions.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Zeroed options are the defaults. */
typedef struct {
    /* When assembling, null leaves it to the text's .cpu directive, or else means cypress. An
     * object names its own chip. */
    const AmdilChip *chip;
    const char *file_name; /* For messages. */
    bool show_encoding;    /* Assembly has each instruction's bytes in a comment. */
    bool amd_syntax;       /* Assembly is printed as in AMD's listings. Either kind is read. */
} AmdilIsaOptions;

/* Either `error` is set or `data` is. */
typedef struct {
    char *data; /* A zero follows its `size` bytes, so text can be used as a string. */
    size_t size;
    const char *error; /* With no line end after it. */
} AmdilIsaResult;

/* Assembly to an ELF object. An error gives the file, line and column, the line and a caret. */
AmdilIsaResult amdil_assemble(const char *text, size_t size, AmdilIsaOptions options);

/* An ELF object to assembly that gives its code, data, configuration and descriptions back. Like
 * amdil_verify, it also takes a Catalyst OpenCL binary or a CAL image. */
AmdilIsaResult amdil_disassemble(const void *object, size_t size, AmdilIsaOptions options);

/* The same for the bare bytes of one program, from its entry point. Needs `options.chip`. */
AmdilIsaResult amdil_disassemble_code(const void *code, size_t size, AmdilIsaOptions options);

/* Checks an ELF object. The text has a line for each rule that a kernel breaks, which starts with
 * "limit: " or "precaution: ", and is empty if none is broken. */
AmdilIsaResult amdil_verify(const void *object, size_t size, AmdilIsaOptions options);

void amdil_free_isa_result(AmdilIsaResult *result);

#ifdef __cplusplus
}
#endif

#endif
