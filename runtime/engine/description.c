// All of the pipeline that decides its future, and nothing else.
#include "runtime/engine/description.h"

#include "runtime/engine/renamer.h"

// Whoever adds to one of these stops here, and describes the new state below, and rules out
// hindsight and booking where they apply. State that holds no absolute time or index belongs in
// Timeless, which needs no further care.
#if UINTPTR_MAX == UINT64_MAX
_Static_assert(sizeof(Pipeline) == 848, "describe the new field of Pipeline, Units or MemoryOrder");
_Static_assert(sizeof(Entry) == 64, "describe the new field of Entry");
_Static_assert(sizeof(Outline) == 64 && sizeof(Timeless) == 20, "keep Outline free of padding");
_Static_assert(sizeof(Mapping) == 16, "describe the new field of Mapping");
#endif

HOT uint64_t time_left(const Simulation *sim, Cycle time)
{
    return time == NEVER ? NEVER : (uint64_t)MAX(time - sim->pipeline.now, 0);
}

// Once an op has been complete for longer than any link waits, its age no longer matters.
HOT uint64_t completion(const Simulation *sim, const Entry *entry)
{
    return time_left(sim,
                     entry->executed == NEVER ? NEVER : entry->executed + sim->longest_wait + 1);
}

HOT uint64_t *put_rotations(const Simulation *sim, uint64_t *at, uint64_t set, unsigned first)
{
    FOR_EACH_BIT (n, set) {
        *at++ = sim->pipeline.units.rotations[first + n].turn;
        *at++ = sim->pipeline.units.rotations[first + n].skip;
    }
    return at;
}

HOT uint64_t *put_times(const Simulation *sim, uint64_t *at, const Cycle *times, uint64_t set)
{
    FOR_EACH_BIT (n, set)
        *at++ = time_left(sim, times[n]);
    return at;
}

static __attribute__((noinline)) uint64_t *put_units(const Simulation *sim, uint64_t *at)
{
    const Machine *machine = sim->machine;
    const Units *units = &sim->pipeline.units;
    *at++ = units->held;
    *at++ = units->reserved;
    at = put_times(sim, at, units->released, units->held);
    at = put_times(sim, at, units->released + machine->unit_count, units->reserved);
    at = put_times(sim, at, units->unlocked, sim->locks_in_use.units);
    at = put_times(sim, at, units->unlocked + machine->unit_count, sim->locks_in_use.groups);
    FOR_EACH_BIT (unit, sim->multi_slot_units)
        at = put_times(sim, at, units->slot_released + machine->resources[unit].first_slot,
                       first_bits(machine->resources[unit].slots));
    at = put_rotations(sim, at, sim->multi_slot_units, 0);
    return put_rotations(sim, at, sim->groups_in_use, machine->unit_count);
}

void outline_pipeline(const Simulation *sim, Outline *outline, uint64_t *words)
{
    const Pipeline *pipeline = &sim->pipeline;
    bool has_queue = sim->options->micro_op_queue_size && sim->has_front_end;
    outline->free_pools = pipeline->free_pools;
    outline->timeless = pipeline->timeless;
    outline->in_flight = (uint32_t)(pipeline->next - pipeline->oldest);
    outline->next_plan = pipeline->next_plan;
    outline->progress = outline->in_flight ? completion(sim, entry_at(sim, pipeline->oldest)) : 0;
    outline->undispatched = has_queue ? (uint32_t)(pipeline->delivered - pipeline->next) : 0;
    outline->unit_words = sim->calendar ? 0 : (uint32_t)(put_units(sim, words) - words);
}

uint64_t progress_of_all(const Simulation *sim)
{
    uint64_t hash = 0;
    Cycle past = sim->pipeline.now - sim->longest_wait - 1;
    for (Index i = sim->pipeline.oldest; i < sim->pipeline.next; i += 2)
        hash = 9 * hash + (uint64_t)MIN(MAX(entry_at(sim, i)->executed - past, 0), INT32_MAX);
    return hash;
}

size_t most_unit_words(const Simulation *sim)
{
    enum { SINGLE_WORDS = 2, ROTATION_WORDS = 2 };
    const Machine *machine = sim->machine;
    if (sim->calendar)
        return 0;
    size_t times = bit_count(sim->counters.units_in_use) + machine->group_count +
                   bit_count(sim->locks_in_use.units) + bit_count(sim->locks_in_use.groups) +
                   (sim->multi_slot_units ? machine->slot_count : 0);
    size_t rotations = bit_count(sim->multi_slot_units) + bit_count(sim->groups_in_use);
    return SINGLE_WORDS + times + ROTATION_WORDS * rotations;
}

static void describe_outline(const Simulation *sim, Description *description)
{
    enum { WORDS = sizeof(Outline) / sizeof(uint64_t) };
    if (!description->words.capacity) {
        description->words.capacity = WORDS + most_unit_words(sim) + 2 * (size_t)sim->window;
        description->words.items =
            arena_reserve(description->arena, description->words.capacity, sizeof(uint64_t));
    }
    Outline outline;
    outline_pipeline(sim, &outline, description->words.items + WORDS);
    memcpy(description->words.items, &outline, sizeof outline);
    description->words.count = WORDS + outline.unit_words;
}

static void describe_index(const Simulation *sim, Description *description, Index index)
{
    describe(description, (uint64_t)MAX(index - sim->pipeline.oldest, -1));
}

static void describe_memory_order(const Simulation *sim, Description *description)
{
    const MemoryOrder *memory = &sim->pipeline.memory;
    describe_index(sim, description, memory->first_load);
    describe_index(sim, description, memory->last_load);
    describe_index(sim, description, memory->store);
    describe_index(sim, description, memory->load_barrier);
    describe_index(sim, description, memory->store_barrier);
    describe(description, memory->unissued_loads);
}

static void describe_entry(const Simulation *sim, Description *description, const Entry *entry)
{
    if (entry->executed != NEVER) {
        bool eliminated = entry->plan->flags & PLAN_ELIMINATED;
        describe(description, completion(sim, entry) << 2 | (uint64_t)eliminated << 1);
        return;
    }
    uint64_t users = (uint64_t)entry->priority & ((1 << USER_BITS) - 1);
    describe(description, time_left(sim, entry->ready) << 32 | users << 2 | 1);
    if (sim->machine->settings.dispatch_binds_ports)
        describe(description, (uintptr_t)entry->plan->queue);
    for (const Consumer *consumer = entry->consumers; consumer; consumer = consumer->next) {
        uint64_t distance = (uint64_t)(consumer->entry - entry) & (uint64_t)sim->ring_mask;
        describe(description, (uint64_t)consumer->delay << 32 | distance << 2 | 3);
    }
}

void describe_pipeline(const Simulation *sim, Description *description)
{
    const Pipeline *pipeline = &sim->pipeline;
    describe_outline(sim, description);
    describe_memory_order(sim, description);
    describe(description, time_left(sim, pipeline->stalled_until));
    describe(description, time_left(sim, pipeline->last_write_back));
    describe(description, pipeline->renaming_settled);
    describe_renaming(sim, description);
    Index end = pipeline->next + (pipeline->timeless.wait != WAIT_NONE);
    for (Index i = MAX(pipeline->oldest - sim->history, 0); i < end; i++)
        describe_entry(sim, description, entry_at(sim, i));
}
