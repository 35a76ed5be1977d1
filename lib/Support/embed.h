/* Puts a file's bytes in a program. The build must name the file in OBJECT_DEPENDS. */
#ifndef AMDIL_SUPPORT_EMBED_H
#define AMDIL_SUPPORT_EMBED_H

/* Defines `symbol` as the bytes of a file, which end at `symbol`_end, where there is a zero. */
#define EMBED_FILE(symbol, path)                                                                   \
    __asm__(".pushsection .rodata\n.balign 16\n" #symbol ":\n.incbin \"" path "\"\n" #symbol       \
            "_end:\n.byte 0\n.popsection");                                                        \
    __attribute__((visibility("hidden"))) extern const char(symbol)[], symbol##_end[]

#endif
