# Keeps the lines of assembly that a driver depends on: the description, and each access to an image.
# Which GPR and channel hold a value is the allocator's choice, so they become T and c. In
# "T.c0c0" x and z are given, and y and w are zero.
/^\s\.(kernel|description|arg|sampler) /p
/TEX_|VFETCH|STORE_TYPED/ {
    s/\bT[0-9]+/T/g
    :channel
    s/(\bT\.[c01]*)_/\1/
    s/(\bT\.[c01]*)[XYZW]/\1c/
    t channel
    # Before Cayman, a last operand says whether the write ends the program.
    s/, [01]$//
    p
}
