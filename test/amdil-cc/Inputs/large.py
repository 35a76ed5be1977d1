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


PROGRAMS = {
    "bytes": lambda n: " " * n,
    "macros": lambda n: doubling_macros(n, ";") + kernel(f"M{n}"),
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
    "calls": doubling_calls,
}

sys.stdout.write(PROGRAMS[sys.argv[1]](int(sys.argv[2])))
