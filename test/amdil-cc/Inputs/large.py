"""Writes a program that is large in the way that the first argument names, by the second."""

import sys


def kernel(body):
    return f"kernel void k(global int *p, int x) {{ {body} }}\n"


def doubling_macros(n, first):
    return f"#define M0 {first}\n" + "".join(f"#define M{i + 1} M{i} M{i}\n" for i in range(n))


def doubling_calls(n):
    lines = [f"int f{i + 1}(int x) {{ return f{i}(f{i}(x)); }}\n" for i in range(n)]
    return "int f0(int x) { return x * x; }\n" + "".join(lines) + kernel(f"*p = f{n}(x);")


def respelled(operation, n, declaration):
    """Each level about doubles the token's length."""
    token = "B(" * n + "x" + ")" * n
    return f"#define A(x) {operation}\n#define B(x) A(x)\n" + declaration.format(token)


def hinted_loops(depth, count):
    return kernel(f"\n#pragma unroll {count}\nfor (int i = 0; i < x; i++)" * depth + " p[i] *= x;")


def nested_types(n, shape):
    lines = [f"%T{i + 1} = type {shape.replace('@', f'%T{i}' if i else 'i32')}\n" for i in range(n)]
    return "".join(lines)


def storing(type_name, instruction):
    body = f"%v = {instruction}\nstore @ %v, ptr addrspace(1) %p".replace("@", type_name)
    return f"define amdgpu_kernel void @k(ptr addrspace(1) %p) {{\n{body}\nret void\n}}\n"


PROGRAMS = {
    "bytes": lambda n: " " * n,
    "macros": lambda n: doubling_macros(n, ";") + kernel(f"M{n}"),
    "empty-macros": lambda n: doubling_macros(20, "") + "M20 " * n,
    "condition": lambda n: doubling_macros(n, "+1") + f"#if 1 M{n}\n#endif\n",
    "operands": lambda n: "#define A(x) " + "x " * 100 + "\n" + kernel("A(" * n + ";" + ")" * n),
    "builtins": lambda n: kernel("*p = abs(x);" * n),
    "strings": lambda n: f'#define S "{"x" * (1 << 20)}"\nconstant char s[] =' + " S" * n + ";",
    "pastes": lambda n: respelled("x##x", n, "void {}(void);"),
    "quotes": lambda n: respelled("#x", n, "constant char s[] = {};"),
    "unrollings": lambda n: hinted_loops(1, n),
    "unrolled-loops": lambda n: hinted_loops(n, 100),
    "local": lambda n: kernel(f"local char a[{n}]; a[x] = 1; *p = a[*p];"),
    "sum": lambda n: kernel("*p = x" + " + x" * n + ";"),
    "table": lambda n: "constant int table[] = {" + "1, " * n + "};" + kernel("*p = table[x];"),
    "brackets": lambda n: kernel("*p = " + "(" * n + "x" + ")" * n + ";"),
    "negations": lambda n: kernel("*p = " + "~" * n + "x;"),
    "alternatives": lambda n: kernel("if (x) *p = 1; else " * n + ";"),
    "types": lambda n: "%t = type " + "{" * n + "i32" + "}" * n + " ; (((\n",
    "designator": lambda n: f"constant int a[] = {{[{n}] = 1}};" + kernel("*p = a[x];"),
    "ranges": lambda n: f"constant char a[][{n}][{n}] = {{{f'[0 ... {n - 1}]' * 3} = 1}};",
    "braced-ranges": lambda n: f"constant char a[][{n}][{n}] ="
    + f"{{[0 ... {n} - 1] =" * 3 + "1}}};",
    "range-table": lambda n: f"constant uchar t[1 << {n}] = {{[0 ... (1 << {n}) - 1] = 2}};"
    + kernel("*p = t[x];"),
    "unread-range": lambda n: "constant char a[] ="
    + f"{{[1 ... {n} - 2 * (9 / 2 >> 1) + 3] = unknown}};",
    "listed-ranges": lambda n: kernel(f"*p = (int[]){{{f'[1 ... {n}] = 1, ' * 3}}}[x];"),
    "field-designator": lambda n: f"constant struct {{ char f[{n + 1}]; }} a[] ="
    + f"{{[{n}].f[{n}] = 1}};",
    "subscripts": lambda n: kernel(f"int a[] = {{p[{n}], [1] = p[{n}]}}; p[{n}] = a[x];"),
    "padded": lambda n: f'constant char a[{n}] = "x";' + kernel("*p = a[x];"),
    "named-index": lambda n: f"enum {{ N = {n} }}; constant char a[] = {{[N] = 1}};"
    + kernel("*p = a[x];"),
    "named-range": lambda n: f"enum {{ N = {n} }};"
    + kernel("char a[N] = {[0 ... N - 1] = 1}; *p = a[x];"),
    "splat": lambda n: f"@g = global <{n} x i32> splat (i32 7)",
    "lanes": lambda n: storing(f"<{n} x i32>", "insertelement @ zeroinitializer, i32 1, i32 5"),
    "bits": lambda n: storing(f"i{n}", "udiv @ -3, 7"),
    "pairs": lambda n: nested_types(n, "{@, @}") + storing(f"%T{n}", "load @, ptr addrspace(1) %p"),
    "levels": lambda n: nested_types(n, "{@}") + storing(f"%T{n}", "load @, ptr addrspace(1) %p"),
    "calls": doubling_calls,
}

sys.stdout.write(PROGRAMS[sys.argv[1]](int(sys.argv[2])))
