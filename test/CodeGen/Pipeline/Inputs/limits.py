"""Checks each of the target's limits in docs/limits.md from both sides, under a cap on memory."""

import resource
import subprocess
import sys

GLOBAL = "ptr addrspace(1)"
SAMPLE = "<4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f"


def kernel(body="", parameters=f"{GLOBAL} %out", metadata=""):
    return f"define amdgpu_kernel void @kernel({parameters}) {metadata} {{\n{body}\nret void\n}}\n"


def calls(depth, fan_out=1, convention=""):
    text = f"define {convention} void @f1() " + "{ ret void }\n"
    for level in range(2, depth + 1):
        body = f"call void @f{level - 1}() " * fan_out
        text += f"define void @f{level}() {{ {body} ret void }}\n"
    return text + kernel(f"call void @f{depth}()")


def stored(type_, value="zeroinitializer"):
    return kernel(f"store {type_} {value}, {GLOBAL} %out")


def nested_type(depth):
    return stored("{" * depth + "i32" + "}" * depth)


def nested_constant(depth):
    address = "ptrtoint (ptr addrspace(4) @table to i32)"
    sums = "add (i32 " * (depth - 1) + address + f", i32 {address})" * (depth - 1)
    return "@table = addrspace(4) constant i32 0\n" + stored("i32", sums)


def table(size):
    text = f"@table = addrspace(4) constant [{size} x i8] zeroinitializer\n"
    return text + stored("ptr addrspace(4)", "@table")


def handles(count, type_, access, body=""):
    parameters = ", ".join(f"{GLOBAL} %h{index}" for index in range(count))
    types, accesses = (", ".join([f'!"{word}"'] * count) for word in (type_, access))
    metadata = f"!kernel_arg_type !{{{types}}} !kernel_arg_access_qual !{{{accesses}}}"
    return kernel(body, parameters, metadata)


def constant_samplers(count):
    reads = (f"call {SAMPLE}({GLOBAL} %h0, i32 {16 + n}, <2 x i32> poison)" for n in range(count))
    declaration = f"declare {SAMPLE}({GLOBAL}, i32, <2 x i32>)\n"
    return declaration + handles(1, "image2d_t", "read_only", "\n".join(reads))


def operations(count, operation):
    return kernel(f"%x = load volatile <1024 x i32>, {GLOBAL} %out\n" + f"{operation}\n" * count)


def padded(power):
    return kernel("", f"i8 %first, ptr addrspace(4) byref(i8) align {1 << power} %a")


def last_input(count):
    inputs = ", ".join(f"float %in{index}" for index in range(count))
    return f"define amdgpu_vs void @shader({inputs}) {{ fneg float %in{count - 1} ret void }}"


# The message, and the text for a size just within the limit and for the next.
LIMITS = [
    ("calls are nested more than 256 deep", calls, 256),
    ("inlining would copy more than 1048576", lambda n: calls(n, 2, "amdgpu_ps"), 19),
    ("a type is nested more than 256 deep", nested_type, 256),
    ("a constant is nested more than 256 deep", nested_constant, 256),
    ("has more than 4096 bits", lambda n: stored(f"i{n}"), 4096),
    ("takes more than 16384 words", lambda n: stored(f"[{n} x i32]"), 16384),
    ("more than 1048576 instructions", lambda n: operations(n, "add <1024 x i32> %x, %x"), 1022),
    ("more than 16777216 words", lambda n: operations(n, "freeze <1024 x i32> %x"), 16381),
    ("tables take more than 16777216 bytes", table, 1 << 24),
    ("1025 bytes of arguments; the limit is 1024", lambda n: kernel("", f"[{n} x i8] %a"), 1024),
    ("padding; the limit is 32768", padded, 14),
    ("129 read images; the limit is 128", lambda n: handles(n, "image2d_t", "read_only"), 128),
    ("9 write images; the limit is 8", lambda n: handles(n, "image3d_t", "write_only"), 8),
    ("17 samplers; the limit is 16", lambda n: handles(n, "sampler_t", "none"), 16),
    ("uses more than 16 samplers", constant_samplers, 16),
    ("a shader has at most 124 inputs", last_input, 124),
]


def select(text):
    command = ["llc", "-march=amdil", "-stop-after=amdil-io-expansion", "-filetype=null"]
    return subprocess.run(command, input=text, capture_output=True, text=True)


resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
failures = []
for message, make, largest in LIMITS:
    within, beyond = select(make(largest)), select(make(largest + 1))
    if within.returncode != 0:
        failures.append(f"refused within the limit ({message}): {within.stderr[:200]}")
    if beyond.returncode != 1 or message not in beyond.stderr:
        failures.append(f"no '{message}', but status {beyond.returncode}: {beyond.stderr[:200]}")
sys.exit("\n".join(failures) or None)
