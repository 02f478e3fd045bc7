// The out-of-order pipeline, stage by stage. docs/engine.md states its rules.
#ifndef SCHEDC_ENGINE_OUT_OF_ORDER_H
#define SCHEDC_ENGINE_OUT_OF_ORDER_H

#include "runtime/engine/dispatch.h"
#include "runtime/engine/front_end.h"
#include "runtime/engine/memory_order.h"
#include "runtime/engine/pools.h"
#include "runtime/engine/port_binding.h"
#include "runtime/engine/renamer.h"
#include "runtime/engine/units.h"

// ---- Retire ----

HOT void retire_stage(Simulation *sim)
{
    Pipeline *pipeline = &sim->pipeline;
    int64_t slots = MACHINE(sim)->settings.reorder_buffer_retire;
    bool limited = slots != 0;
    Index index = pipeline->oldest;
    for (; index < pipeline->next; index++) {
        const Entry *entry = entry_at(sim, index);
        if (entry->executed >= pipeline->now ||
            (limited && UNLIKELY(slots <= 0) && entry->plan->retire_slots))
            break;
        slots -= entry->plan->retire_slots;
        free_pools_at_retirement(sim, entry->plan);
        observe_retirement(sim, entry);
    }
    pipeline->oldest = index;
}

// ---- Issue ----

HOT void issue(Simulation *sim, Entry *entry)
{
    const Plan *plan = entry->plan;
    entry->executed = sim->pipeline.now + plan->latency;
    free_pools_at_issue(sim, plan);
    count_waiting(sim, plan, -1);
    take_demand(sim, entry);
    if (RARELY(plan->flags & PLAN_LOCKS))
        schedule_unlock(sim, plan->queue);
    note_memory_issue(sim, entry);
    wake_consumers(&sim->pipeline, entry);
    observe_issue(sim, entry);
}

// The queue whose first op can issue and comes before this priority, if there is one.
HOT ReadyQueue **select_queue(Simulation *sim, int64_t best_priority)
{
    ReadyQueue **best = NULL;
    for (ReadyQueue **link = &sim->pipeline.active, *queue; (queue = *link);
         link = &queue->next_active) {
        if (demand_fits(sim, queue) && queue->ends.next->priority < best_priority) {
            best = link;
            best_priority = queue->ends.next->priority;
        }
    }
    return best;
}

// Of the ready ops that fit, the first by priority; or null. An arrival that does not fit is
// queued.
HOT Entry *take_next_to_issue(Simulation *sim, Entry **arrivals)
{
    for (;;) {
        Entry *entry = *arrivals;
        ReadyQueue **link = select_queue(sim, entry->priority);
        if (link)
            return dequeue(link);
        if (!entry->plan) // the sentinel
            return NULL;
        *arrivals = entry->next;
        if (demand_fits(sim, entry->plan->queue))
            return entry;
        enqueue(&sim->pipeline, entry);
    }
}

// There is no issue width: only the units limit it.
HOT void issue_stage(Simulation *sim)
{
    observe_issue_stage(sim);
    Entry *arrivals = gather_arrivals(&sim->pipeline, no_arrivals());
    for (Entry *entry; (entry = take_next_to_issue(sim, &arrivals));) {
        issue(sim, entry);
        if (entry->consumers) // which may be ready at once
            arrivals = gather_arrivals(&sim->pipeline, arrivals);
    }
}

static __attribute__((noinline)) void issue_at_dispatch(Simulation *sim, Entry *entry)
{
    issue(sim, entry);
}

// ---- Dispatch ----

HOT void link_to_producers(Simulation *sim, Entry *entry, const Plan *plan, uint32_t unusual)
{
    Pipeline *pipeline = &sim->pipeline;
    for (const Link *link = plan->links; link != plan->links_end; link++) {
        Index index = pipeline->next - link->distance;
        Entry *producer = entry_at(sim, index);
        if (producer->executed == NEVER) {
            add_consumer(pipeline, producer, entry, link->delay);
            add_users(producer, link->users);
        } else {
            Cycle satisfied =
                unusual & (PLAN_OUTLASTED | PLAN_UNRENAMED)
                    ? link_satisfied(link, producer, pipeline->now, index < pipeline->oldest)
                    : producer->executed + link->overhang;
            entry->ready = MAX(entry->ready, satisfied);
        }
    }
}

HOT void enter_scheduler(Simulation *sim, Entry *entry, const Plan *plan, uint32_t unusual)
{
    Pipeline *pipeline = &sim->pipeline;
    if (UNLIKELY(MACHINE(sim)->settings.dispatch_binds_ports) && plan->bound)
        entry->plan = bind_port(sim, plan);
    count_waiting(sim, entry->plan, 1);
    link_to_producers(sim, entry, plan, unusual);
    order_memory(sim, entry);
    if (RARELY(plan->flags & PLAN_LOCKS))
        lock_until_issue(sim, plan->queue->locks);
    observe_dispatch(sim, entry);
    if (entry->unissued_producers)
        return;
    if (unusual & PLAN_IMMEDIATE && entry->ready <= pipeline->now)
        issue_at_dispatch(sim, entry);
    else
        schedule(pipeline, entry, MAX(entry->ready, pipeline->now + 1));
}

HOT void enter_window(Simulation *sim, Plan *plan, uint32_t unusual)
{
    if (unusual & PLAN_UNRENAMED)
        rename_op(sim, plan);
    const Plan *outcome = unusual & PLAN_MAY_VANISH ? plan->outcome : plan;
    Entry *entry = start_entry(sim, outcome);
    take_pools(sim, outcome);
    if (outcome == plan) {
        enter_scheduler(sim, entry, plan, unusual);
    } else {
        entry->executed = sim->pipeline.now;
        observe_dispatch(sim, entry);
        observe_issue(sim, entry);
    }
}

HOT bool has_room(Simulation *sim, const Plan *plan)
{
    bool room = pools_have_room(sim, plan) &&
                !(RARELY(plan->flags & PLAN_LOCKS) && any_locked(sim, plan->queue->locks));
    observe_dispatch_test(sim, plan, room);
    return room;
}

HOT bool try_dispatch(Simulation *sim, Plan *plan, uint32_t *slots, uint32_t unusual)
{
    if ((unusual & PLAN_FETCHED && !front_end_offers(sim, plan)) || !has_room(sim, plan))
        return false;
    *slots = use_dispatch_slots(sim, plan, *slots, unusual);
    enter_window(sim, plan, unusual);
    if (unusual & PLAN_FETCHED)
        leave_front_end(sim, plan);
    sim->pipeline.next++;
    sim->pipeline.next_plan = plan->following;
    return true;
}

// Returns whether it did anything. The usual op gets a copy of the code with no tests for the rest.
HOT bool dispatch_stage(Simulation *sim)
{
    Pipeline *pipeline = &sim->pipeline;
    bool carried = pipeline->timeless.carry;
    uint32_t slots = open_dispatch_slots(sim);
    Index first = pipeline->next;
    recycle_consumers(sim);
    while (pipeline->next_plan->slots_to_start <= slots && pipeline->next < sim->end) {
        Plan *plan = pipeline->next_plan;
        if (plan->flags & PLAN_UNUSUAL ? !try_dispatch(sim, plan, &slots, plan->flags)
                                       : !try_dispatch(sim, plan, &slots, 0))
            break;
    }
    return carried || pipeline->next != first;
}

// ---- A cycle ----

// Returns whether the front of the pipeline moved; if not, it waits for the back.
HOT bool out_of_order_cycle(Simulation *sim)
{
    retire_stage(sim);
    release_units(sim);
    issue_stage(sim);
    bool fetched = UNLIKELY(sim->has_front_end) && fetch_stage(sim);
    return dispatch_stage(sim) || fetched;
}

// The first cycle, from now on, in which the back of the pipeline can move.
HOT Cycle out_of_order_next_event(const Simulation *sim)
{
    const Pipeline *pipeline = &sim->pipeline;
    Cycle event = NEVER;
    if (pipeline->oldest < pipeline->next)
        event = MIN(event, entry_at(sim, pipeline->oldest)->executed + 1);
    if (pipeline->active) {
        if (pipeline->units.free_next_cycle || pipeline->units.left != sim->counters.full)
            return pipeline->now;
        event = MIN(event, pipeline->units.next_release);
        if (sim->multi_slot_units)
            event = MIN(event, next_slot_release(sim));
    }
    if (RARELY(sim->locks_in_use.units | sim->locks_in_use.groups))
        event = MIN(event, next_unlock(sim));
    return MAX(next_arrival(pipeline, event), pipeline->now);
}

#endif
