#include "runtime/engine/pools.h"

#include "runtime/engine/units.h"

static bool enters_buffer(const Machine *machine, const Demand *demand, unsigned resource)
{
    return resource < machine->unit_count
               ? demand->buffers.units >> resource & 1
               : demand->buffers.groups >> (resource - machine->unit_count) & 1;
}

HOT uint32_t amount_needed(const Simulation *sim, const Pool *pool, const Op *op)
{
    switch (pool->stall) {
    case STALL_REORDER_BUFFER:
        return MIN(op->reorder_entries, pool->size);
    case STALL_REGISTERS:
        return MIN(op->registers_needed[pool->owner], pool->size);
    case STALL_SCHEDULER:
        return enters_buffer(sim->machine, op->demand, pool->owner);
    default:
        return (op->flags & (pool->stall == STALL_LOAD_QUEUE ? OP_LOADS : OP_STORES)) != 0;
    }
}

HOT void plan_one_pool(Simulation *sim, const Pool *pool, size_t bank, size_t lane)
{
    for (Plan *plan = sim->plans; plan < sim->plans + sim->kernel.count; plan++) {
        PoolUse *use = &POOL_USE(plan, bank);
        Bank *freed =
            pool->stall == STALL_SCHEDULER ? &use->freed_at_issue : &use->freed_at_retirement;
        uint32_t needed = amount_needed(sim, pool, plan->op), taken = needed;
        if (pool->stall == STALL_REGISTERS)
            taken = needed ? plan->op->registers_taken[pool->owner] : 0;
        // A register file can be overdrawn, which stops no op that needs none of it.
        use->needed[lane] = (int16_t)(needed ? (int32_t)needed : INT16_MIN);
        use->taken[lane] = (*freed)[lane] = (int16_t)taken;
    }
}

static PoolUse *more_pools(const Simulation *sim)
{
    return sim->bank_count > 1 ? ARENA_ARRAY(sim->arena, PoolUse, sim->bank_count - 1) : NULL;
}

void plan_pool_use(Simulation *sim)
{
    for (uint32_t i = 0; i < sim->kernel.count && sim->bank_count > 1; i++)
        sim->plans[i].more_pools = more_pools(sim);
    for (size_t i = 0; i < sim->pool_count; i++) {
        Pool pool = sim->pools[i];
        if (i < BANK_POOLS) // the usual case gets a copy of the code
            plan_one_pool(sim, &pool, 0, i);
        else
            plan_one_pool(sim, &pool, i / BANK_POOLS, i % BANK_POOLS);
    }
}

void keep_only_reorder_buffer(const Simulation *sim, Plan *plan)
{
    bool has_one = sim->pool_count && sim->pools[0].stall == STALL_REORDER_BUFFER;
    Bank entries = {(int16_t)(has_one ? plan->pools.taken[0] : 0)};
    plan->pools = (PoolUse){.taken = entries, .freed_at_retirement = entries};
    plan->more_pools = more_pools(sim);
}

// An op that needs the most of everything that any op of the kernel needs.
static void find_greediest(const Kernel *kernel, Op *greediest, Demand *demand)
{
    greediest->demand = demand;
    for (const Op *op = kernel->ops; op < kernel->ops + kernel->count; op++) {
        greediest->flags |= op->flags;
        greediest->reorder_entries = MAX(greediest->reorder_entries, op->reorder_entries);
        for (unsigned file = 0; file < MAX_REGISTER_FILES; file++)
            greediest->registers_needed[file] =
                MAX(greediest->registers_needed[file], op->registers_needed[file]);
        demand->buffers.units |= op->demand->buffers.units;
        demand->buffers.groups |= op->demand->buffers.groups;
    }
}

// A pool is left out if it is unlimited, or if the whole window could not fill it.
HOT void add_pool(Simulation *sim, const Op *greediest, StallKind stall, size_t owner,
                  uint32_t size)
{
    Pool pool = {(uint8_t)stall, (uint8_t)owner, size};
    sim->pools[sim->pool_count] = pool;
    sim->pool_count +=
        size && (uint64_t)amount_needed(sim, &pool, greediest) * (sim->window + 1) > size;
}

static uint32_t queue_size(const Machine *machine, uint32_t option, uint8_t shared, uint32_t own)
{
    if (option)
        return option;
    return shared == NO_RESOURCE ? own : (uint32_t)MAX(machine->resources[shared].buffer, 0);
}

// Returns those that are locks.
static uint64_t add_buffers(Simulation *sim, const Op *greediest, uint64_t buffers, unsigned first)
{
    uint64_t locks = 0;
    FOR_EACH_BIT (n, buffers) {
        int32_t size = sim->machine->resources[first + n].buffer;
        if (size == BUFFER_LOCK)
            locks |= bit_of(n);
        else
            add_pool(sim, greediest, STALL_SCHEDULER, first + n, (uint32_t)size);
    }
    return locks;
}

static void add_pools(Simulation *sim)
{
    enum { OTHER_POOLS = 3 };
    const Machine *machine = sim->machine;
    const SimulationOptions *options = sim->options;
    Op greediest = {0};
    Demand demand = {0};
    find_greediest(&sim->kernel, &greediest, &demand);
    sim->pools =
        arena_reserve(sim->arena, MAX_RESOURCES + MAX_REGISTER_FILES + OTHER_POOLS, sizeof(Pool));
    add_pool(sim, &greediest, STALL_REORDER_BUFFER, 0, machine->settings.reorder_buffer_size);
    add_pool(sim, &greediest, STALL_REGISTERS, 0, options->register_file_size);
    for (size_t file = 1; file < machine->register_file_count; file++)
        add_pool(sim, &greediest, STALL_REGISTERS, file, machine->register_files[file].size);
    sim->locks_in_use.units = add_buffers(sim, &greediest, demand.buffers.units, 0);
    sim->locks_in_use.groups =
        add_buffers(sim, &greediest, demand.buffers.groups, machine->unit_count);
    add_pool(sim, &greediest, STALL_LOAD_QUEUE, 0,
             queue_size(machine, options->load_queue_size, machine->load_queue_resource,
                        machine->settings.load_queue_size));
    add_pool(sim, &greediest, STALL_STORE_QUEUE, 0,
             queue_size(machine, options->store_queue_size, machine->store_queue_resource,
                        machine->settings.store_queue_size));
}

bool choose_pools(Simulation *sim, Diagnostics *diagnostics)
{
    if (!in_order(sim))
        add_pools(sim);
    sim->bank_count = MAX((sim->pool_count + BANK_POOLS - 1) / BANK_POOLS, 1);
    if (sim->bank_count > 1)
        sim->pipeline.more_free_pools =
            arena_allocate(sim->arena, sim->bank_count - 1, sizeof(Bank));
    EACH_ITEM (Pool, pool, sim->pools, sim->pool_count) {
        if (pool->size > MAX_POOL_SIZE) {
            report_error(diagnostics, NOWHERE,
                         "a register file, buffer or queue of %u is over the limit of %d entries",
                         pool->size, MAX_POOL_SIZE);
            return false;
        }
    }
    return true;
}

void fill_pools(Simulation *sim)
{
    for (size_t i = 0; i < sim->pool_count; i++)
        FREE_POOLS(sim, i / BANK_POOLS)[i % BANK_POOLS] = (int16_t)sim->pools[i].size;
}

// The scheduler gives only its first reason: a lock, then its pools in their order.
unsigned stall_reasons(const Simulation *sim, const Plan *plan)
{
    unsigned own_tests = 1U << STALL_REORDER_BUFFER | 1U << STALL_REGISTERS;
    unsigned reasons = any_locked(sim, plan->queue->locks) ? 1U << STALL_GROUP : 0;
    for (size_t i = 0; i < sim->pool_count; i++) {
        size_t bank = i / BANK_POOLS, lane = i % BANK_POOLS;
        unsigned reason = 1U << sim->pools[i].stall;
        if (POOL_USE(plan, bank).needed[lane] > FREE_POOLS(sim, bank)[lane] &&
            (reason & own_tests || !(reasons & ~own_tests)))
            reasons |= reason;
    }
    return reasons;
}
