// The in-order pipeline. Ops issue as they are dispatched, and retire as they complete, in any
// order. docs/engine.md states its rules.
#ifndef SCHEDC_ENGINE_IN_ORDER_H
#define SCHEDC_ENGINE_IN_ORDER_H

#include "runtime/engine/memory_order.h"
#include "runtime/engine/renamer.h"
#include "runtime/engine/units.h"

typedef struct {
    uint32_t slots; // left in this cycle
    bool begun;     // an op has issued whole in it
} IssueGroup;

HOT bool stall_until(Pipeline *pipeline, Wait wait, Cycle time)
{
    pipeline->timeless.wait = wait;
    pipeline->stalled_until = time;
    return true;
}

// Finds the first reason why the next op cannot issue. Nothing is tried again until it is over.
HOT bool stalls(Simulation *sim, const Entry *entry)
{
    Pipeline *pipeline = &sim->pipeline;
    const Plan *plan = entry->plan;
    Cycle now = pipeline->now;
    for (const Link *link = plan->links; link < plan->links_end; link++) {
        const Entry *producer = entry_at(sim, pipeline->next - link->distance);
        Cycle satisfied = link_satisfied(link, producer, now, producer->executed <= now);
        if (satisfied > now)
            return stall_until(pipeline, WAIT_REGISTER, satisfied);
    }
    if (!demand_fits(sim, plan->queue))
        return stall_until(pipeline, WAIT_UNIT, now + 1);
    if (entry->ready > now)
        return stall_until(pipeline, WAIT_ORDER, now + 1);
    if (!(plan->flags & OP_RETIRES_OUT_OF_ORDER) &&
        now + plan->first_write_back < pipeline->last_write_back)
        return stall_until(pipeline, WAIT_ORDER,
                           pipeline->last_write_back - plan->first_write_back);
    return false;
}

// An op that does not fit the cycle carries over, and cannot complete before its carry ends.
HOT void use_slots(Simulation *sim, Entry *entry, IssueGroup *group)
{
    const Plan *plan = entry->plan;
    if (plan->dispatch_slots > group->slots) {
        uint32_t carry = plan->dispatch_slots - group->slots;
        entry->executed =
            MAX(entry->executed, sim->pipeline.now + (carry + sim->width - 1) / sim->width);
        sim->pipeline.timeless.carry = carry;
        group->slots = 0;
        return;
    }
    group->begun |= plan->dispatch_slots != 0;
    group->slots = plan->flags & OP_ENDS_GROUP ? 0 : group->slots - plan->dispatch_slots;
}

HOT void issue_in_order(Simulation *sim, Entry *entry, IssueGroup *group)
{
    Pipeline *pipeline = &sim->pipeline;
    const Plan *plan = entry->plan;
    entry->ready = pipeline->now;
    entry->executed = pipeline->now + plan->latency;
    if (!(plan->flags & OP_RETIRES_OUT_OF_ORDER))
        pipeline->last_write_back = entry->executed;
    use_slots(sim, entry, group);
    observe_dispatch_slots(sim, plan->dispatch_slots);
    observe_dispatch(sim, entry);
    take_demand(sim, entry);
    note_memory_issue(sim, entry);
    observe_issue(sim, entry);
    pipeline->timeless.wait = WAIT_NONE;
    pipeline->next++;
    pipeline->next_plan = plan->following;
}

// Takes up the next op, unless the cycle has no place for it.
HOT bool look_at_next(Simulation *sim, const IssueGroup *group)
{
    Pipeline *pipeline = &sim->pipeline;
    Plan *plan = pipeline->next_plan;
    if (pipeline->timeless.carry || pipeline->next == sim->end ||
        pipeline->next - pipeline->oldest == sim->window ||
        (group->slots < plan->dispatch_slots && plan->dispatch_slots <= sim->width) ||
        (plan->flags & OP_BEGINS_GROUP && group->begun))
        return false;
    if (UNLIKELY(plan->flags & PLAN_UNRENAMED))
        rename_op(sim, plan);
    order_memory(sim, start_entry(sim, plan));
    return true;
}

HOT IssueGroup drain_carry(Simulation *sim)
{
    Timeless *state = &sim->pipeline.timeless;
    uint32_t carried = MIN(state->carry, sim->width);
    state->carry -= carried;
    bool ends = carried && entry_at(sim, sim->pipeline.next - 1)->plan->flags & OP_ENDS_GROUP;
    return (IssueGroup){.slots = ends ? 0 : sim->width - carried};
}

// Returns whether the next op may move in the next cycle.
HOT bool in_order_cycle(Simulation *sim)
{
    Pipeline *pipeline = &sim->pipeline;
    release_units(sim);
    IssueGroup group = drain_carry(sim);
    while (pipeline->timeless.wait != WAIT_NONE ? pipeline->stalled_until <= pipeline->now
                                                : look_at_next(sim, &group)) {
        Entry *entry = entry_at(sim, pipeline->next);
        if (stalls(sim, entry))
            break;
        issue_in_order(sim, entry, &group);
    }
    while (pipeline->oldest < pipeline->next &&
           entry_at(sim, pipeline->oldest)->executed <= pipeline->now)
        pipeline->oldest++;
    return pipeline->timeless.wait == WAIT_NONE;
}

HOT Cycle in_order_next_event(const Simulation *sim)
{
    return sim->pipeline.stalled_until;
}

#endif
