#include "runtime/engine/scheduler.h"

#include "runtime/engine/port_binding.h"
#include "runtime/engine/units.h"

static void start_units(Simulation *sim)
{
    const Machine *machine = sim->machine;
    size_t resources = machine->unit_count + machine->group_count;
    uint64_t uncounted = sim->counters.units_in_use & ~sim->counters.units;
    Rotation *rotations = arena_reserve(sim->arena, resources, sizeof *rotations);
    for (size_t i = 0; i < resources; i++) {
        const Resource *resource = &machine->resources[i];
        uint64_t all = i < machine->unit_count ? first_bits(resource->slots) : resource->units;
        rotations[i] = (Rotation){.all = all, .turn = all};
        if (i < machine->unit_count && resource->slots > 1)
            sim->multi_slot_units |= bit_of((unsigned)i) & uncounted;
    }
    Cycle *times = arena_allocate(sim->arena, 2 * resources + machine->slot_count, sizeof *times);
    sim->pipeline.waiting = arena_allocate(sim->arena, machine->unit_count, sizeof(int32_t));
    sim->pipeline.units = (Units){
        .free = first_bits(machine->unit_count),
        .next_release = NEVER,
        .released = times,
        .unlocked = times + resources,
        .slot_released = times + 2 * resources,
        .rotations = rotations,
    };
}

static void start_queue(Simulation *sim, ReadyQueue *queue, const Demand *demand,
                        uint64_t reservable_groups)
{
    *queue = (ReadyQueue){
        .ends = {.priority = INT64_MIN, .next = &queue->ends, .previous = &queue->ends},
        .locks = locks_of(sim, demand),
    };
    queue->demand = split_demand(sim, demand, &queue->counts);
    classify_demand(sim, queue, reservable_groups);
}

static void start_bound_queues(Simulation *sim, ReadyQueue *queue, uint64_t reservable_groups)
{
    queue->ports = bindable_ports(sim->machine, queue->demand);
    if (!queue->ports)
        return;
    ReadyQueue *bound = queue->bound =
        arena_reserve(sim->arena, bit_count(queue->ports), sizeof *bound);
    FOR_EACH_BIT (port, queue->ports)
        start_queue(sim, bound++, bound_demand(sim, queue->demand, port), reservable_groups);
}

// Notes the groups that the demand picks from, and returns those that it reserves.
static uint64_t survey_groups(Simulation *sim, const Demand *demand)
{
    uint64_t reserved = 0;
    EACH_ITEM (ResourceUse, use, demand->uses, demand->use_count)
        if (use->resource >= sim->machine->unit_count &&
            !(sim->machine->resources[use->resource].units & sim->counters.units))
            *(use->reserves ? &reserved : &sim->groups_in_use) |=
                bit_of(use->resource - sim->machine->unit_count);
    return reserved;
}

// An open-addressed table from each demand to the first plan that has it.
static const Plan **first_with(const Plan **table, uint64_t mask, const Demand *demand)
{
    uint64_t at = (uintptr_t)demand / sizeof *demand;
    while (table[at & mask] && table[at & mask]->op->demand != demand)
        at++;
    return &table[at & mask];
}

// Gives each plan the queue of its demand.
static void start_queues(Simulation *sim)
{
    uint32_t count = sim->kernel.count;
    uint64_t reservable_groups = 0, mask = first_bits(highest_bit(count) + 2);
    for (uint32_t i = 0; i < count; i++)
        reservable_groups |= survey_groups(sim, sim->kernel.ops[i].demand);
    const Plan **table = ARENA_ARRAY(sim->arena, const Plan *, mask + 1);
    ReadyQueue *unused = arena_reserve(sim->arena, count, sizeof *unused);
    for (Plan *plan = sim->plans; plan < sim->plans + count; plan++) {
        const Plan **first = first_with(table, mask, plan->op->demand);
        plan->queue = *first ? (*first)->queue : unused++;
        if (*first)
            continue;
        *first = plan;
        start_queue(sim, plan->queue, plan->op->demand, reservable_groups);
        start_bound_queues(sim, plan->queue, reservable_groups);
    }
}

static Plan *plan_bindings(Simulation *sim, const Plan *plan)
{
    unsigned count = bit_count(plan->queue->ports);
    Plan *bound = arena_reserve(sim->arena, count, sizeof *bound);
    for (unsigned i = 0; i < count; i++) {
        bound[i] = *plan;
        bound[i].queue = &plan->queue->bound[i];
    }
    return bound;
}

// The most that so many neighbouring ops, a window or more, can need. A short ring stays in the
// cache.
static size_t most_consumers(const Simulation *sim, size_t ops)
{
    // Memory order links an op to three others, and a load to one store and one barrier.
    enum { MEMORY_LINKS = 5 };
    size_t in_iteration = 0, most = ops * (sim->most_links + MEMORY_LINKS);
    if (!sim->pipeline.renaming_settled || sim->tracks_loads)
        return most;
    for (const Plan *plan = sim->plans; plan < sim->plans + sim->kernel.count; plan++)
        in_iteration += (size_t)(plan->links_end - plan->links);
    return MIN(most, (ops / sim->kernel.count + 1) * in_iteration);
}

static void start_consumers(Simulation *sim)
{
    // The ring wraps only between cycles, and one store can follow a whole window of loads.
    size_t round = most_consumers(sim, sim->window + sim->burst);
    sim->consumers = arena_reserve(sim->arena, 2 * round, sizeof(Consumer));
    sim->consumers_wrap = sim->consumers + round;
    sim->pipeline.unused_consumers = sim->consumers;
}

void scheduler_start(Simulation *sim)
{
    start_units(sim);
    start_queues(sim);
    start_consumers(sim);
    for (Plan *plan = sim->plans; plan < sim->plans + sim->kernel.count; plan++)
        if (plan->queue->ports)
            plan->bound = plan_bindings(sim, plan);
}
