/*!
[config]
name: irreducible-entries
kernel_name: entries
dimensions: 1
global_size: 64 0 0
local_size: 64 0 0

[test]
arg_out: 0 buffer uint[64] host
arg_in: 1 buffer uint[64] random
!*/

/* A cycle with two entries that both have phis, where one block branches to either. */

kernel void entries(global uint *out, global const uint *in)
{
	uint id = get_global_id(0), v = in[id], fuel = 5 + (v >> 8 & 3), i = 0, sum = 0;

	if (v & 1)
		goto second;
	do {
		sum += 7;
middle:
		sum = sum * 3 + fuel;
	} while (++i < 2);
second:
	if (fuel && v & 2) {
		fuel--;
		goto middle;
	}
	out[id] = sum + i * 1000 + fuel;
}
