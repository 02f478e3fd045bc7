// The resource manager's rarer cases: units with several slots, overlapping groups, reservations
// and locks.
#include "runtime/engine/units.h"

static const Resource *resource_of(const Simulation *sim, const ResourceUse *use)
{
    return &sim->machine->resources[use->resource];
}

static bool is_group(const Simulation *sim, const ResourceUse *use)
{
    return use->resource >= sim->machine->unit_count;
}

static uint64_t free_members(const Simulation *sim, const ResourceUse *use)
{
    return resource_of(sim, use)->units & sim->pipeline.units.free;
}

static uint64_t free_slots(const Simulation *sim, unsigned unit)
{
    return sim->multi_slot_units & bit_of(unit) ? idle_slots(sim, unit)
                                                : sim->pipeline.units.free >> unit & 1;
}

// An op that issues straight from dispatch is not tested first, and goes without what is busy.
static inline void take_use(Simulation *sim, const Entry *entry, const ResourceUse *use)
{
    uint64_t free = free_members(sim, use);
    if (!free)
        return;
    unsigned unit = use->resource;
    if (is_group(sim, use)) {
        Rotation *rotation = &sim->pipeline.units.rotations[use->resource];
        unit = rotation_choose(rotation, free);
        rotation_reach(rotation, bit_of(unit));
    }
    if (sim->multi_slot_units & bit_of(unit)) {
        take_slot(sim, entry, unit, use->cycles);
        return;
    }
    fill_unit(sim, unit, use->cycles, sim->groups_in_use);
    observe_slot(sim, entry, sim->machine->resources[unit].first_slot, use->cycles);
}

uint64_t dry_run_shortage(const Simulation *sim, const Demand *demand)
{
    uint8_t set_aside[MAX_UNITS];
    uint64_t left = sim->pipeline.units.free, touched = 0;
    EACH_ITEM (ResourceUse, use, demand->uses, demand->use_count) {
        uint64_t free = free_members(sim, use);
        if (use->reserves || !free)
            continue;
        if (!(free & left))
            return free;
        unsigned unit = highest_bit(free & left);
        set_aside[unit] = touched & bit_of(unit) ? set_aside[unit] + 1 : 1;
        touched |= bit_of(unit);
        if (!(sim->multi_slot_units & bit_of(unit)) ||
            set_aside[unit] == bit_count(free_slots(sim, unit)))
            left &= ~bit_of(unit);
    }
    return 0;
}

bool intricate_demand_fits(const Simulation *sim, const ReadyQueue *queue)
{
    const Demand *demand = queue->demand;
    if (demand->mentioned_groups & sim->pipeline.units.reserved)
        return false;
    EACH_ITEM (ResourceUse, use, demand->uses, demand->use_count)
        if (!use->reserves && bit_count(free_members(sim, use)) < use->need)
            return false;
    return !queue->dry_runs || !dry_run_shortage(sim, demand);
}

static void reserve_group(Simulation *sim, const ResourceUse *use)
{
    Units *units = &sim->pipeline.units;
    units->reserved |= bit_of(use->resource - sim->machine->unit_count);
    units->released[use->resource] = sim->pipeline.now + use->cycles;
    units->next_release = MIN(units->next_release, units->released[use->resource]);
}

// Fewest free members first. A later group has the higher mask.
static void sort_by_choice(const Simulation *sim, const ResourceUse **uses, unsigned count)
{
    unsigned keys[MAX_GROUPS];
    for (unsigned i = 0; i < count; i++) {
        const ResourceUse *use = uses[i];
        unsigned key = bit_count(free_members(sim, use)) * MAX_RESOURCES + use->resource, at = i;
        for (; at > 0 && keys[at - 1] > key; at--) {
            keys[at] = keys[at - 1];
            uses[at] = uses[at - 1];
        }
        keys[at] = key;
        uses[at] = use;
    }
}

// Where groups overlap, one that has a choice waits for those that have none.
void take_intricate_demand(Simulation *sim, const Entry *entry)
{
    const Demand *demand = entry->plan->queue->demand;
    const ResourceUse *waiting[MAX_GROUPS];
    unsigned count = 0;
    EACH_ITEM (ResourceUse, use, demand->uses, demand->use_count) {
        if (use->reserves)
            reserve_group(sim, use);
        else if (demand->overlapping && several_bits(free_members(sim, use)))
            waiting[count++] = use;
        else
            take_use(sim, entry, use);
    }
    while (count) {
        sort_by_choice(sim, waiting, count);
        unsigned left = 0;
        for (unsigned i = 0; i < count; i++) {
            if (i > 0 && several_bits(free_members(sim, waiting[i])))
                waiting[left++] = waiting[i];
            else
                take_use(sim, entry, waiting[i]);
        }
        count = left;
    }
}

// Of a set of resources numbered from `first`, those that are still taken.
static uint64_t still_taken(Pipeline *pipeline, uint64_t set, unsigned first)
{
    Units *units = &pipeline->units;
    FOR_EACH_BIT (n, set) {
        if (units->released[first + n] <= pipeline->now)
            set &= ~bit_of(n);
        else
            units->next_release = MIN(units->next_release, units->released[first + n]);
    }
    return set;
}

void release_held(Simulation *sim)
{
    Units *units = &sim->pipeline.units;
    units->next_release = NEVER;
    uint64_t held = still_taken(&sim->pipeline, units->held, 0);
    units->free |= units->held & ~held;
    units->held = held;
    units->reserved = still_taken(&sim->pipeline, units->reserved, sim->machine->unit_count);
}

static Cycle earliest_from(Cycle now, const Cycle *times, size_t count)
{
    Cycle earliest = NEVER;
    for (size_t i = 0; i < count; i++)
        if (times[i] >= now)
            earliest = MIN(earliest, times[i]);
    return earliest;
}

Cycle next_slot_release(const Simulation *sim)
{
    return earliest_from(sim->pipeline.now, sim->pipeline.units.slot_released,
                         sim->machine->slot_count);
}

Cycle next_unlock(const Simulation *sim)
{
    return earliest_from(sim->pipeline.now, sim->pipeline.units.unlocked,
                         sim->machine->unit_count + sim->machine->group_count);
}

bool any_locked(const Simulation *sim, ResourceSet locks)
{
    const Cycle *unlocked = sim->pipeline.units.unlocked;
    Cycle latest = 0;
    FOR_EACH_BIT (unit, locks.units)
        latest = MAX(latest, unlocked[unit]);
    FOR_EACH_BIT (group, locks.groups)
        latest = MAX(latest, unlocked[sim->machine->unit_count + group]);
    return latest > sim->pipeline.now;
}

static void lock_until(Simulation *sim, ResourceSet locks, Cycle time)
{
    FOR_EACH_BIT (unit, locks.units)
        sim->pipeline.units.unlocked[unit] = time;
    FOR_EACH_BIT (group, locks.groups)
        sim->pipeline.units.unlocked[sim->machine->unit_count + group] = time;
}

void lock_until_issue(Simulation *sim, ResourceSet locks)
{
    lock_until(sim, locks, NEVER);
}

void schedule_unlock(Simulation *sim, const ReadyQueue *queue)
{
    const Demand *demand = queue->demand;
    lock_until(sim, queue->locks, sim->pipeline.now);
    EACH_ITEM (ResourceUse, use, demand->uses, demand->use_count)
        if (resource_of(sim, use)->buffer == BUFFER_LOCK)
            sim->pipeline.units.unlocked[use->resource] = sim->pipeline.now + use->cycles;
}

static Claim claim_of(const Simulation *sim, const ResourceUse *use)
{
    Claim claim = {.members = resource_of(sim, use)->units, .cycles = use->cycles};
    FOR_EACH_BIT (unit, claim.members)
        claim.other_groups |= sim->machine->resources[unit].groups & sim->groups_in_use;
    if (is_group(sim, use)) {
        claim.rotation = &sim->pipeline.units.rotations[use->resource];
        claim.other_groups &= ~bit_of(use->resource - sim->machine->unit_count);
    }
    return claim;
}

static void list_claims(Simulation *sim, ReadyQueue *queue)
{
    const Demand *demand = queue->demand;
    if (!demand->use_count || demand->overlapping || (demand->unbuffered && !in_order(sim)))
        return;
    Claim *claims = arena_reserve(sim->arena, demand->use_count, sizeof *claims);
    for (unsigned i = 0; i < demand->use_count; i++) {
        claims[i] = claim_of(sim, &demand->uses[i]);
        if (demand->uses[i].reserves)
            return;
    }
    queue->claims = claims;
    queue->claims_end = claims + demand->use_count;
}

void classify_demand(Simulation *sim, ReadyQueue *queue, uint64_t reservable_groups)
{
    const Demand *demand = queue->demand;
    queue->picks_units = demand->use_count || demand->mentioned_groups & reservable_groups;
    if (!queue->picks_units)
        return;
    // The dry run is greedy, and can fail even on an idle machine. There llvm-mca hangs.
    queue->dry_runs = demand->overlapping && !dry_run_shortage(sim, demand);
    queue->tests_more = demand->overlapping || demand->mentioned_groups & reservable_groups;
    unsigned gates = 0;
    EACH_ITEM (ResourceUse, use, demand->uses, demand->use_count) {
        uint64_t members = resource_of(sim, use)->units;
        if (use->reserves)
            continue;
        queue->all_of |= is_group(sim, use) ? 0 : members;
        queue->tests_more |= use->need > 1 || gates >= COUNT_OF(queue->gates);
        for (unsigned gate = gates++; gate < COUNT_OF(queue->gates); gate++)
            queue->gates[gate] = members;
    }
    queue->tests_more |= !gates;
    list_claims(sim, queue);
}
