/* Checks a group's reads against the register file's and the constant cache's ports. This does not
 * use the solver that picks bank swizzles, so that a fault in either shows up. */
#include "ISA/Verify/verifier.h"
#include "ISA/group.h"

enum { READ_CYCLES = 3, CHANNELS = 4, MAX_TRANS_CONSTANTS = 2 };
enum { R600_CONSTANT_PORTS = 4, CONSTANT_PAIR_PORTS = 2 };

static const uint8_t vector_cycles[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0},
                                           {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};
static const uint8_t trans_cycles[][3] = {{2, 1, 0}, {1, 2, 2}, {2, 1, 2}, {2, 2, 1}};

/* What each port reads: zero, or a gpr_key. */
typedef uint16_t GprPorts[READ_CYCLES][CHANNELS];

static uint16_t gpr_key(const AmdilAluSource *source) {
    return 1 + source->select + (source->relative * AMDIL_GPR_COUNT);
}

static bool take_port(GprPorts ports, unsigned cycle, const AmdilAluSource *source) {
    uint16_t *port = &ports[cycle][source->channel];
    if (*port && *port != gpr_key(source))
        return false;
    *port = gpr_key(source);
    return true;
}

static bool reads_constant_port(AmdilFamily family, unsigned select) {
    return amdil_kcache_lock(family, select) >= 0 ||
           (family < AMDIL_FAMILY_EVERGREEN && select >= AMDIL_SRC_CONSTANT_FILE);
}

bool amdil_is_constant(AmdilFamily family, unsigned select) {
    return reads_constant_port(family, select) ||
           (select >= AMDIL_SRC_ONE_DOUBLE_LOW && select <= AMDIL_SRC_LITERAL);
}

static PortFault port_taken(const AmdilAlu *alu) {
    return (PortFault){RULE_GPR_READ_PORT, alu,
                       "two GPRs are read through one channel in the same cycle"};
}

static PortFault take_vector_ports(GprPorts ports, const AmdilAlu *alu) {
    if (alu->bank_swizzle >= COUNT_OF(vector_cycles))
        return (PortFault){RULE_RESERVED_VALUE, alu, "the bank swizzle is undefined"};
    for (unsigned i = 0; i < amdil_alu_ops[alu->op].source_count; i++) {
        const AmdilAluSource *source = &alu->src[i];
        if (source->select >= AMDIL_GPR_COUNT)
            continue;
        if (i == 1 && alu->src[0].select == source->select &&
            alu->src[0].relative == source->relative && alu->src[0].channel == source->channel)
            continue;
        if (!take_port(ports, vector_cycles[alu->bank_swizzle][i], source))
            return port_taken(alu);
    }
    return (PortFault){0};
}

static PortFault take_trans_ports(AmdilFamily family, GprPorts ports, const AmdilAlu *alu) {
    if (alu->bank_swizzle >= COUNT_OF(trans_cycles))
        return (PortFault){RULE_RESERVED_VALUE, alu, "the bank swizzle is undefined in slot t"};
    unsigned count = amdil_alu_ops[alu->op].source_count;
    unsigned constants = 0;
    for (unsigned i = 0; i < count; i++)
        constants += amdil_is_constant(family, alu->src[i].select);
    if (constants > MAX_TRANS_CONSTANTS)
        return (PortFault){RULE_TRANS_CONSTANTS, alu, "slot t reads three constants"};
    for (unsigned i = 0; i < count; i++) {
        const AmdilAluSource *source = &alu->src[i];
        unsigned cycle = trans_cycles[alu->bank_swizzle][i];
        bool is_gpr = source->select < AMDIL_GPR_COUNT;
        if (cycle < constants &&
            (is_gpr || source->select == AMDIL_SRC_PV || source->select == AMDIL_SRC_PS))
            return (PortFault){RULE_TRANS_CONSTANTS, alu,
                               "slot t reads a register in a cycle that a constant takes"};
        if (is_gpr && !take_port(ports, cycle, source))
            return port_taken(alu);
    }
    return (PortFault){0};
}

/* Queue A is on its bus in cycle 0, and queue B in cycle 1. */
static PortFault find_queue_fault(const AmdilAlu *group, uint32_t length) {
    for (const AmdilAlu *alu = group; alu < group + length; alu++) {
        for (unsigned i = 0; i < amdil_alu_ops[alu->op].source_count; i++) {
            int queue = amdil_queue_of(alu->src[i].select);
            if (queue != AMDIL_NO_QUEUE && alu->slot != AMDIL_SLOT_T &&
                vector_cycles[alu->bank_swizzle][i] != queue)
                return (PortFault){RULE_LDS_CYCLE, alu,
                                   queue == AMDIL_QUEUE_A ? "queue A is not read in cycle 0"
                                                          : "queue B is not read in cycle 1"};
        }
    }
    return (PortFault){0};
}

PortFault amdil_find_gpr_port_fault(AmdilFamily family, const AmdilAlu *group, uint32_t length) {
    GprPorts ports = {0};
    for (const AmdilAlu *alu = group; alu < group + length; alu++) {
        PortFault fault = alu->slot == AMDIL_SLOT_T ? take_trans_ports(family, ports, alu)
                                                    : take_vector_ports(ports, alu);
        if (fault.rule)
            return fault;
    }
    return find_queue_fault(group, length);
}

/* Equal for two reads that one port serves: of one element on R600, and later of one pair. */
static uint32_t constant_key(AmdilFamily family, const AmdilAluSource *source) {
    unsigned part = family == AMDIL_FAMILY_R600 ? source->channel : source->channel / 2U;
    return (((source->select * 2U) + source->relative) * CHANNELS) + part;
}

static void check_constant_ports(Verifier *v, const AmdilAlu *group, uint32_t length) {
    AmdilFamily family = v->chip->family;
    unsigned limit = family == AMDIL_FAMILY_R600 ? R600_CONSTANT_PORTS : CONSTANT_PAIR_PORTS;
    uint32_t ports[R600_CONSTANT_PORTS];
    unsigned used = 0;
    for (const AmdilAlu *alu = group; alu < group + length; alu++) {
        for (unsigned i = 0; i < amdil_alu_ops[alu->op].source_count; i++) {
            if (alu->src[i].select < AMDIL_GPR_COUNT ||
                !reads_constant_port(family, alu->src[i].select))
                continue;
            uint32_t key = constant_key(family, &alu->src[i]);
            unsigned port = 0;
            while (port < used && ports[port] != key)
                port++;
            if (port == limit) {
                v->alu = alu;
                amdil_report(v, RULE_CONSTANT_READ_PORT, "the group reads more than %s",
                             family == AMDIL_FAMILY_R600 ? "four constant elements"
                                                         : "two pairs of constant elements");
                return;
            }
            if (port == used)
                ports[used++] = key;
        }
    }
}

void amdil_check_read_ports(Verifier *v, const AmdilAlu *group, uint32_t length) {
    PortFault fault = amdil_find_gpr_port_fault(v->chip->family, group, length);
    if (fault.rule) {
        v->alu = fault.alu;
        amdil_report(v, fault.rule, "%s", fault.cause);
    }
    check_constant_ports(v, group, length);
}
