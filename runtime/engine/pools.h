// What an op holds from dispatch on: reorder-buffer entries, physical registers, buffer and
// queue entries.
#ifndef SCHEDC_ENGINE_POOLS_H
#define SCHEDC_ENGINE_POOLS_H

#include "runtime/engine/state.h"

// Finds the pools that this kernel can fill, and the locks that it takes. Reports a pool that is
// too large and returns false.
bool choose_pools(Simulation *sim, Diagnostics *diagnostics);

// Sets each plan's use of them.
void plan_pool_use(Simulation *sim);

// For the plan of an eliminated move.
void keep_only_reorder_buffer(const Simulation *sim, Plan *plan);

void fill_pools(Simulation *sim);

// A bit for each StallKind that keeps the op from dispatching now.
unsigned stall_reasons(const Simulation *sim, const Plan *plan);

// There is always a first bank, and seldom a second.
#define FOR_EACH_BANK(bank, sim)                                                                   \
    for (uint32_t bank = 0; bank == 0 || RARELY(bank < (sim)->bank_count); bank++)
#define POOL_USE(plan, bank) (*((bank) ? &(plan)->more_pools[(bank)-1] : &(plan)->pools))
#define FREE_POOLS(sim, bank)                                                                      \
    (*((bank) ? &(sim)->pipeline.more_free_pools[(bank)-1] : &(sim)->pipeline.free_pools))

HOT bool bank_has_room(Bank free, const PoolUse *use)
{
    Bank lacking = use->needed > free;
#ifdef __SSE2__
    typedef char Bytes __attribute__((vector_size(sizeof(Bank))));
    return !__builtin_ia32_pmovmskb128((Bytes)lacking);
#else
    typedef uint64_t Halves __attribute__((vector_size(sizeof(Bank))));
    return !(((Halves)lacking)[0] | ((Halves)lacking)[1]);
#endif
}

HOT bool pools_have_room(const Simulation *sim, const Plan *plan)
{
    FOR_EACH_BANK (bank, sim)
        if (!bank_has_room(FREE_POOLS(sim, bank), &POOL_USE(plan, bank)))
            return false;
    return true;
}

HOT void take_pools(Simulation *sim, const Plan *plan)
{
    FOR_EACH_BANK (bank, sim)
        FREE_POOLS(sim, bank) -= POOL_USE(plan, bank).taken;
}

HOT void free_pools_at_issue(Simulation *sim, const Plan *plan)
{
    FOR_EACH_BANK (bank, sim)
        FREE_POOLS(sim, bank) += POOL_USE(plan, bank).freed_at_issue;
}

HOT void free_pools_at_retirement(Simulation *sim, const Plan *plan)
{
    FOR_EACH_BANK (bank, sim)
        FREE_POOLS(sim, bank) += POOL_USE(plan, bank).freed_at_retirement;
}

#endif
