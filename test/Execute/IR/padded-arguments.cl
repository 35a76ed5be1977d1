// These arguments take 778 bytes, and 1,536 with their padding, which is not counted.
// RUN: amdil-cc %s -o %t.o
// RUN: amdil-run %t.o out:long:1 $(for n in 1 2 3 4 5 6; do echo char:$n long16:${n}00..${n}15; done) | grep -x 'arg0: 2211'

#define PAIR(n) char small##n, long16 large##n
#define SUM(n) small##n + large##n.sf

kernel void padded(global long *out, PAIR(1), PAIR(2), PAIR(3), PAIR(4), PAIR(5), PAIR(6)) {
    *out = SUM(1) + SUM(2) + SUM(3) + SUM(4) + SUM(5) + SUM(6);
}
