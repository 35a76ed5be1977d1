/* A build step: merges libclc with our own built-ins and writes the archive of archive.h.
 *
 *     amdil-pack-builtins OUTPUT R600_LIBCLC AMDGCN_LIBCLC OWN...
 *
 * A function of ours replaces libclc's, which it can still call with the prefix libclc_. */
#include "Builtins/archive.h"
#include "Builtins/libclc.h"
#include "Builtins/signature.h"
#include "Modules/Bridge/modules.h"
#include "Modules/ir.h"
#include "Support/arena.h"

#include <err.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Linker.h>
#include <llvm-c/Support.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *key;
    bool is_best_inlined_late;
    uint32_t module_offset, module_size; /* The offset counts from the first module. */
} Export;

typedef struct {
    Arena arena;
    VECTOR(Export) exports;
    FILE *modules;
} Packer;

static bool is_exported(LLVMValueRef function) {
    return !LLVMIsDeclaration(function) && LLVMGetLinkage(function) != LLVMInternalLinkage;
}

static bool is_best_inlined_late(LLVMValueRef function) {
    if (LLVMCountBasicBlocks(function) == 1 || strchr(name_of(function), '*'))
        return false;
    FOR_EACH_INSTRUCTION(instruction, function) {
        const char *callee =
            LLVMIsACallInst(instruction) ? name_of(LLVMGetCalledValue(instruction)) : "";
        if (starts_with(callee, "llvm.is.constant") || starts_with(callee, QUERY_HAS_INT24))
            return false;
    }
    return true;
}

static LLVMModuleRef open_bitcode(LLVMContextRef context, const char *path) {
    LLVMMemoryBufferRef buffer;
    LLVMModuleRef module;
    char *message;
    if (LLVMCreateMemoryBufferWithContentsOfFile(path, &buffer, &message))
        errx(1, "%s: %s", path, message);
    if (LLVMGetBitcodeModuleInContext2(context, buffer, &module))
        errx(1, "%s: not bitcode", path);
    return module;
}

static void run_passes(LLVMModuleRef module, const char *passes) {
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMErrorRef error = LLVMRunPasses(module, passes, NULL, options);
    if (error)
        errx(1, "%s", LLVMGetErrorMessage(error));
    LLVMDisposePassBuilderOptions(options);
}

/* Names our functions, and our calls of libclc's, by their keys. */
static void name_by_key(LLVMModuleRef own, LLVMModuleRef library) {
    FOR_EACH_FUNCTION(function, own) {
        Signature signature;
        if (!signature_parse(name_of(function), &signature) ||
            LLVMGetLinkage(function) == LLVMInternalLinkage ||
            strcmp(signature.name, "barrier") == 0)
            continue;
        SignatureKey key = signature_key("", &signature);
        LLVMSetValueName2(function, key.text, strlen(key.text));
        LLVMValueRef replaced = LLVMGetNamedFunction(library, key.text);
        if (replaced && !LLVMIsDeclaration(function)) {
            key = signature_key("libclc_", &signature);
            LLVMSetValueName2(replaced, key.text, strlen(key.text));
        }
    }
}

/* Type-based alias information would outlaw vload3(0, (float *)ints), which programs rely on. */
static void drop_alias_tags(LLVMValueRef function) {
    unsigned tbaa = LLVMGetMDKindIDInContext(LLVMGetValueContext(function), "tbaa", 4);
    FOR_EACH_INSTRUCTION(instruction, function)
        LLVMSetMetadata(instruction, tbaa, NULL);
}

/* Leaves every function flat and simplified, so that no compile has to repeat the work. The
 * passes keep llvm.is.constant, which is answered once a program's operands are known. */
static void flatten(LLVMModuleRef library) {
    FOR_EACH_FUNCTION(function, library) {
        if (LLVMIsDeclaration(function)) {
            if (strchr(name_of(function), '('))
                errx(1, "nothing defines %s", name_of(function));
            continue;
        }
        if (starts_with(name_of(function), "libclc_"))
            LLVMSetLinkage(function, LLVMInternalLinkage);
        remove_attribute(function, "noinline");
        add_attribute(function, LLVMAttributeFunctionIndex, "alwaysinline", 0);
        remove_string_attribute(function, "target-cpu");
        remove_string_attribute(function, "target-features");
        drop_alias_tags(function);
    }
    amdil_erase_named_metadata(library);
    /* A branch costs this hardware as much as a dozen instructions. */
    const char *const options[] = {"amdil-pack-builtins", "-phi-node-folding-threshold=12",
                                   "-two-entry-phi-node-folding-threshold=24"};
    LLVMParseCommandLineOptions(COUNT_OF(options), options, NULL);
    run_passes(library, "always-inline,globaldce,"
                        "function(sroa,simplifycfg,loop(loop-rotate,loop-unroll-full),sroa,"
                        "early-cse,instcombine<no-verify-fixpoint>,simplifycfg)");
}

static int compare_exports(const void *left, const void *right) {
    return strcmp(((const Export *)left)->key, ((const Export *)right)->key);
}

static bool have_one_name(const Export *left, const Export *right) {
    return strncmp(left->key, right->key, strcspn(left->key, "(") + 1) == 0;
}

static void write_module(Packer *packer, LLVMModuleRef module, Export *first, Export *end) {
    for (Export *entry = first; entry < end; entry++)
        LLVMSetLinkage(LLVMGetNamedFunction(module, entry->key), LLVMLinkOnceODRLinkage);
    LLVMMemoryBufferRef bitcode = LLVMWriteBitcodeToMemoryBuffer(module);
    for (Export *entry = first; entry < end; entry++) {
        entry->module_offset = ftell(packer->modules);
        entry->module_size = LLVMGetBufferSize(bitcode);
    }
    fwrite(LLVMGetBufferStart(bitcode), 1, LLVMGetBufferSize(bitcode), packer->modules);
    LLVMDisposeMemoryBuffer(bitcode);
}

static void remove_exports(LLVMModuleRef module, const Export *first, const Export *end) {
    for (const Export *entry = first; entry < end; entry++)
        LLVMSetLinkage(LLVMGetNamedFunction(module, entry->key), LLVMInternalLinkage);
    run_passes(module, "globaldce");
}

/* Consumes the module. Halving it copies each function log n times, not n times. */
static void split_by_name(Packer *packer, LLVMModuleRef module, Export *first, Export *end) {
    if (have_one_name(first, end - 1)) {
        write_module(packer, module, first, end);
        LLVMDisposeModule(module);
        return;
    }
    Export *middle = first + (end - first) / 2;
    while (have_one_name(middle, first))
        middle++;
    while (have_one_name(middle, middle - 1))
        middle--;
    LLVMModuleRef upper = LLVMCloneModule(module);
    remove_exports(module, middle, end);
    split_by_name(packer, module, first, middle);
    remove_exports(upper, first, middle);
    split_by_name(packer, upper, middle, end);
}

static void write_archive(Packer *packer, LLVMModuleRef library, const char *path) {
    FOR_EACH_FUNCTION(function, library)
        if (is_exported(function))
            VECTOR_PUSH(&packer->arena, packer->exports,
                        (Export){.key = arena_printf(&packer->arena, "%s", name_of(function)),
                                 .is_best_inlined_late = is_best_inlined_late(function)});
    Export *exports = packer->exports.items;
    uint32_t count = packer->exports.count;
    qsort(exports, count, sizeof(Export), compare_exports);

    char *modules;
    size_t modules_size;
    packer->modules = open_memstream(&modules, &modules_size);
    split_by_name(packer, library, exports, exports + count);
    FILE *file = fclose(packer->modules) ? NULL : fopen(path, "wb");
    if (!file)
        err(1, "%s", path);

    uint32_t modules_offset = sizeof(Archive) + count * sizeof(ArchiveEntry);
    uint32_t key_offset = modules_offset + modules_size;
    fwrite(&count, sizeof count, 1, file);
    for (uint32_t i = 0; i < count; i++) {
        ArchiveEntry entry = {key_offset, modules_offset + exports[i].module_offset,
                              exports[i].module_size, exports[i].is_best_inlined_late};
        fwrite(&entry, sizeof entry, 1, file);
        key_offset += strlen(exports[i].key) + 1;
    }
    fwrite(modules, 1, modules_size, file);
    for (uint32_t i = 0; i < count; i++)
        fwrite(exports[i].key, 1, strlen(exports[i].key) + 1, file);
    if (ferror(file) || fclose(file))
        err(1, "%s", path);
    free(modules);
}

int main(int argc, char **argv) {
    static Packer packer;
    if (argc < 5)
        errx(2, "usage: amdil-pack-builtins OUTPUT R600_LIBCLC AMDGCN_LIBCLC OWN...");
    if (setjmp(packer.arena.on_failure))
        errx(1, "out of memory");

    LLVMContextRef context = LLVMContextCreate();
    LLVMContextSetDiscardValueNames(context, true);
    LLVMModuleRef library =
        libclc_merge(open_bitcode(context, argv[2]), open_bitcode(context, argv[3]));
    LLVMModuleRef own = LLVMModuleCreateWithNameInContext("", context);
    for (int i = 4; i < argc; i++)
        if (LLVMLinkModules2(own, open_bitcode(context, argv[i])))
            errx(1, "%s does not link", argv[i]);
    if (!library)
        errx(1, "the libraries of libclc do not link");
    name_by_key(own, library);
    if (LLVMLinkModules2(library, own))
        errx(1, "our built-ins do not link with libclc's");
    flatten(library);
    write_archive(&packer, library, argv[1]);
    LLVMContextDispose(context);
    arena_free(&packer.arena);
    return 0;
}
