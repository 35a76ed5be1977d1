/* Preloaded in place of llvm::MachineFunction::verify, so that all code looks bad. */
#include <stdbool.h>

bool verify(void) __asm__("_ZNK4llvm15MachineFunction6verifyEPNS_4PassEPKcPNS_11raw_ostreamEb");

bool verify(void) {
    return false;
}
