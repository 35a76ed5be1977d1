"""Prints MIR for loops that add up 300 values which were loaded before them."""

COUNT = 300
ACCESS = "1, {}, 4, 4, 0, 1"

print("--- |")
for name in ("reads", "writes"):
    print(f"  define amdgpu_kernel void @{name}(ptr addrspace(1) %a) {{ ret void }}")
print("...")
for name in ("reads", "writes"):
    last = 1000 + COUNT
    lines = ["%0:gpr = CBLOAD 36, 0"]
    for i in range(COUNT):
        lines.append(f"%{i + 1}:gpr, $noreg, $noreg, $noreg = LOAD %0, {ACCESS.format(4 * i)}")
    lines += ["JUMP %bb.1", "bb.1:", f"%1000:gpr = PHI %0, %bb.0, %{last}, %bb.1"]
    lines += [f"%{1001 + i}:gpr = ADD_INT %{1000 + i}, %{i + 1}, 0, 0, 0, 0" for i in range(COUNT)]
    if name == "writes":
        lines.append(f"STORE %0, %{last}, $noreg, $noreg, $noreg, {ACCESS.format(400)}")
    lines += [f"BRANCH %{last}, 0, %bb.1, %bb.2, 0, 0", "bb.2:", "RETURN"]
    print(f"---\nname: {name}\ntracksRegLiveness: true\nbody: |", "bb.0:", *lines, sep="\n  ")
    print("...")
