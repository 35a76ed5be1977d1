# Keeps of MIR each function's name, its FunctionInfo where that is not zero, and its instructions
# without the two fields that only the scheduler sets.
/^name:/p
/^machineFunctionInfo:/,/^\.\.\./ {
    s|, 0 /\* slot \*/, 0 /\* bank_swizzle \*/$||
    /^[^ ]|^ *$|: +0$|successors:/!p
}
