/*!
[config]
global_size: 16
arg_in: 0 buffer uint[3] 0 0 0
arg_out: 0 buffer uint[3] 0 16 136

[test]
kernel_name: flag

[test]
kernel_name: retest

[test]
kernel_name: late_break

[test]
kernel_name: continued

[test]
kernel_name: helper

[test]
kernel_name: peek_first

[test]
kernel_name: states

[test]
kernel_name: counted

[test]
kernel_name: nested

[test]
kernel_name: jumps

[test]
kernel_name: ticket

[test]
kernel_name: in_local_memory
!*/

/* Each lock is taken and released in one turn of its loop, so lanes in lockstep take it one after
 * another, provided that the critical section stays in the loop. */

#define TRY (atomic_cmpxchg(account, 0, 1) == 0)
#define UNLOCK (mem_fence(CLK_GLOBAL_MEM_FENCE), atomic_xchg(account, 0))
#define PAY (account[1] += 1, account[2] += mine, UNLOCK)
#define mine ((uint)get_global_id(0) + 1)

void try_lock(volatile global uint *account, bool *got) {
    *got = TRY;
}

kernel void flag(volatile global uint *account) {
    for (bool paid = false; !paid;) {
        if (TRY) {
            PAY;
            paid = true;
        }
    }
}

kernel void retest(volatile global uint *account) {
    uint old;
    do {
        old = atomic_xchg(account, 1);
        if (old == 0)
            PAY;
    } while (old != 0);
}

kernel void late_break(volatile global uint *account) {
    while (true) {
        bool got = TRY;
        if (got)
            PAY;
        if (got && mine >= 0u)
            break;
    }
}

kernel void continued(volatile global uint *account) {
    bool paid = false;
    while (!paid) {
        if (!TRY)
            continue;
        PAY;
        paid = true;
    }
}

kernel void helper(volatile global uint *account) {
    bool got = false;
    while (!got) {
        try_lock(account, &got);
        if (got)
            PAY;
    }
}

kernel void peek_first(volatile global uint *account) {
    for (int paid = 0; paid == 0;) {
        if (account[0] == 0 && TRY) {
            PAY;
            paid = 1;
        }
    }
}

kernel void states(volatile global uint *account) {
    for (int state = 0; state != 3;) {
        switch (state) {
        case 0: state = TRY; break;
        case 1: account[1] += 1, account[2] += mine, state = 2; break;
        default: UNLOCK, state = 3;
        }
    }
}

kernel void counted(volatile global uint *account) {
    for (uint n = 0; n < 2;) {
        if (TRY) {
            account[1 + n] += n ? mine : 1;
            UNLOCK;
            n++;
        }
    }
}

kernel void nested(volatile global uint *account) {
    for (uint n = 0; n < get_work_dim(); n++) {
        bool paid = false;
        do {
            if (TRY) {
                account[1] += 1;
                for (uint part = 0; part < mine; part++)
                    account[2] += 1;
                UNLOCK;
                paid = true;
            }
        } while (!paid);
    }
}

kernel void jumps(volatile global uint *account) {
    bool paid = false;
again:
    if (TRY) {
        PAY;
        paid = true;
    }
    if (!paid)
        goto again;
}

kernel void ticket(volatile global uint *account) {
    uint ticket = atomic_inc(account);
    for (bool paid = false; !paid;) {
        if (account[1] == ticket) {
            account[2] += mine;
            atomic_dec(account);
            mem_fence(CLK_GLOBAL_MEM_FENCE);
            account[1] = ticket + 1;
            paid = true;
        }
    }
}

kernel void in_local_memory(volatile global uint *account) {
    volatile local uint lock;
    lock = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (bool paid = false; !paid;) {
        if (!(atomic_or(&lock, 1) & 1)) {
            account[1] += 1, account[2] += mine;
            mem_fence(CLK_GLOBAL_MEM_FENCE);
            lock = 0;
            paid = true;
        }
    }
}
