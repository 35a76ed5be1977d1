"""Runs a shader that chooses among random constants, on each chip that is named."""

import random
import subprocess
import sys

BUFFERS, DWORDS, LINE = 3, 4 * 4096, 64
rng = random.Random(0)


def constant(buffer, dword):
    return buffer * DWORDS + dword


def read(name):
    buffer, line = rng.randrange(BUFFERS), rng.choice([0, 1, 2, 3, 100, 253, 254, 255])
    dword = line * LINE + rng.randrange(LINE)
    space = f"ptr addrspace({8 + buffer})"
    lines.append(f"{name} = load i32, {space} getelementptr (i32, {space} null, i32 {dword})")
    return constant(buffer, dword)


lines, total = ["define amdgpu_ps void @main() {", "%sum0 = add i32 0, 0"], 0
for n in range(300):
    a, b, c = (read(f"%{name}{n}") for name in "abc")
    lines += [
        f"%v{n} = call i32 @__amdil_cndgt_int(i32 %a{n}, i32 %b{n}, i32 %c{n})",
        f"%w{n} = xor i32 %a{n}, %c{n}",
        f"%x{n} = sub i32 %v{n}, %w{n}",
        f"%sum{n + 1} = add i32 %sum{n}, %x{n}",
    ]
    total += (b if a > 0 else c) - (a ^ c)
lines += [
    "%total = sitofp i32 %sum300 to float",
    "%pixel = insertelement <4 x float> zeroinitializer, float %total, i32 0",
    "call void @llvm.r600.store.swizzle(<4 x float> %pixel, i32 0, i32 0)",
    "ret void }",
    "declare i32 @__amdil_cndgt_int(i32, i32, i32)",
]
buffers = [f"--constants={n}=int:{constant(n, 0)}..{constant(n + 1, -1)}" for n in range(BUFFERS)]
for chip in sys.argv[1:]:
    subprocess.run(["llc", "-march=amdil", f"-mcpu={chip}", "-filetype=obj", "-o", "shader.o"],
                   input="\n".join(lines), text=True, check=True)
    printed = subprocess.check_output(["amdil-run", "--shader", "shader.o", *buffers], text=True)
    assert printed == f"item 0 pixel 0: {total} 0 0 0\n", (chip, printed, total)
