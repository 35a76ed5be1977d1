/*!
[config]
global_size: 80
arg_out: 0 buffer uint[80] host
arg_in: 1 buffer uint[80] random

[test]
kernel_name: fields

[test]
kernel_name: nested

[test]
kernel_name: same_word

[test]
kernel_name: same_word_further_up

[test]
kernel_name: through_memory

[test]
kernel_name: short_or_null

[test]
kernel_name: pointers_inside
!*/

/* Private variables whose addresses go to shared functions. */

#define SHARED __attribute__((noinline))
#define ID get_global_id(0)

typedef struct {
    uint words[4];
    uchar low, high;
    ushort count;
    float4 real;
} State;

#define STATE(x) {{x, 2, 3, x >> 7}, x, 5, 6, (float4)(x & 15, 1, 2, 3)}
#define DIGEST(s) (s.words[0] + 3 * s.words[1] + 5 * s.words[2] + 7 * s.words[3] + 11 * s.low + \
                   13 * s.high + 17 * s.count + (uint)(s.real.x + 2 * s.real.w))

/* It writes only on some paths, so the old words must come back on the others. */
SHARED uint stir(uint *to, const uint *from) {
    if (from[0] & 1)
        to[0] += from[1] * 0x9e3779b1;
    if (from[1] & 2)
        return 1;
    to[1] ^= from[0] + to[0];
    return from[0];
}

SHARED void advance(State *s, const uint *key) {
    s->high += stir(s->words, key);
    s->count -= stir(s->words + 2, s->words);
    s->real = s->real.wzyx + 1;
}

kernel void fields(global uint *out, global const uint *in) {
    State a = STATE(in[ID]);
    uint key[2] = {in[79 - ID], ID};
    uint first = stir(key, a.words);
    out[ID] = first + stir(a.words + 2, key);
    out[ID] += DIGEST(a) + key[0] + 3 * key[1];
}

kernel void nested(global uint *out, global const uint *in) {
    State a = STATE(in[ID]), b = STATE(in[79 - ID]);
    advance(&a, b.words + 1);
    for (uint i = 0; i < (in[ID] & 3); i++)
        advance(&b, a.words);
    out[ID] = DIGEST(a) * 3 + DIGEST(b);
}

SHARED uint write_then_read(uint *to, const uint *from) {
    *to += 5;
    return *from;
}

kernel void same_word(global uint *out, global const uint *in) {
    uint a = in[ID], b = ID;
    uint apart = write_then_read(&a, &b);
    out[ID] = apart + 3 * write_then_read(&b, &b);
    out[ID] += a * 5 + b;
}

SHARED uint swap_roles(uint *p, uint *q) {
    uint first = write_then_read(p + 1, q);
    return first + 3 * write_then_read(q, p);
}

kernel void same_word_further_up(global uint *out, global const uint *in) {
    uint a[3] = {in[ID], 1, 2}, b[2] = {ID, 7};
    uint apart = swap_roles(b, a);
    out[ID] = apart + 5 * swap_roles(a, a + 1);
    out[ID] += a[0] + 3 * a[1] + 7 * b[1];
}

SHARED uint write_then_follow(uint *to, private uint *private *from) {
    *to += 5;
    return **from;
}

kernel void through_memory(global uint *out, global const uint *in) {
    uint a = in[ID], b = ID;
    private uint *to_a = &a;
    uint apart = write_then_follow(&b, &to_a);
    out[ID] = apart + 3 * write_then_follow(&a, &to_a);
}

SHARED uint last(const uint *words, uint count) {
    return count > 2 ? words[2] : count ? words[0] * 3 : 9;
}

kernel void short_or_null(global uint *out, global const uint *in) {
    uint one = in[ID], three[3] = {1, 2, ID};
    out[ID] = last(three, in[ID] & 3) + last(&one, in[ID] & 1) + last(0, in[ID] >> 31 >> ID % 2 + 1);
}

/* Its pointers travel as plain words, and the word of `step` has a byte that is never written. */
typedef struct {
    constant uint *table;
    global const uint *row;
    uchar3 step;
} Cursor;

constant uint odd[] = {1, 3, 5, 7}, even[] = {2, 4, 6, 8};

SHARED void move(Cursor *c) {
    c->table = *c->row & 1 ? odd : c->table;
    c->row += c->step.x & 1;
    c->step = (uchar3)(c->step.yz, 3);
}

SHARED void report(global uint *to, const Cursor *c) {
    *to = *to * 5 + c->table[c->step.y & 3] + *c->row;
}

kernel void pointers_inside(global uint *out, global const uint *in) {
    Cursor a = {even, in + ID / 2, (uchar3)(ID, 1, 2)}, b = {odd, in, (uchar3)(1, 0, ID)};
    move(&a);
    report(out + ID, &a);
    move(&b);
    report(out + ID, &b);
}
