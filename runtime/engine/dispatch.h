// The dispatch stage of an out-of-order core: which ops enter the window in this cycle.
#ifndef SCHEDC_ENGINE_DISPATCH_H
#define SCHEDC_ENGINE_DISPATCH_H

#include "runtime/engine/front_end.h"
#include "runtime/engine/pools.h"
#include "runtime/engine/units.h"

// Takes in the next op. `unusual` has its flags, or is 0 if none of them is in PLAN_UNUSUAL.
typedef void Admit(Simulation *sim, Plan *plan, uint32_t unusual);

HOT bool has_room(Simulation *sim, const Plan *plan)
{
    bool room = pools_have_room(sim, plan) &&
                !(RARELY(plan->flags & PLAN_LOCKS) && any_locked(sim, plan->queue->locks));
    observe_dispatch_test(sim, plan, room);
    return room;
}

// An op wider than the machine enters whole, and its carry uses up the slots of later cycles.
HOT bool try_dispatch(Simulation *sim, Plan *plan, uint32_t *slots, uint32_t unusual, Admit *admit)
{
    Pipeline *pipeline = &sim->pipeline;
    if ((unusual & PLAN_FETCHED && !front_end_offers(sim, plan)) || !has_room(sim, plan))
        return false;
    uint32_t used = plan->dispatch_slots;
    if (unusual & PLAN_FILLS_CYCLE) {
        used = MIN(used, *slots);
        pipeline->timeless.carry += plan->dispatch_slots - used;
        *slots = plan->flags & OP_ENDS_GROUP ? used : *slots;
    }
    *slots -= used;
    observe_dispatch_slots(sim, used);
    admit(sim, plan, unusual);
    if (unusual & PLAN_FETCHED)
        leave_front_end(sim, plan);
    pipeline->next++;
    pipeline->next_plan = plan->following;
    return true;
}

// Returns whether it did anything. The usual op gets a copy of the code with no tests for the rest.
HOT bool dispatch_stage(Simulation *sim, Admit *admit)
{
    Pipeline *pipeline = &sim->pipeline;
    uint32_t slots = sim->width, carried = 0;
    if (UNLIKELY(pipeline->timeless.carry)) {
        carried = MIN(pipeline->timeless.carry, slots);
        slots -= carried;
        pipeline->timeless.carry -= carried;
        observe_dispatch_slots(sim, carried);
    }
    Index first = pipeline->next;
    while (pipeline->next_plan->slots_to_start <= slots && pipeline->next < sim->end) {
        Plan *plan = pipeline->next_plan;
        if (plan->flags & PLAN_UNUSUAL ? !try_dispatch(sim, plan, &slots, plan->flags, admit)
                                       : !try_dispatch(sim, plan, &slots, 0, admit))
            break;
    }
    return carried || pipeline->next != first;
}

#endif
