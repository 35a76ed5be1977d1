#include "Target/AMDIL/Emit/emit.h"

void write_object(Function *finisher) {
    fail(finisher, NULL, "no emitter yet");
}
void write_text(Function *finisher) {
    fail(finisher, NULL, "no emitter yet");
}
