// Sizes and prepares a simulation, so that the cycle loop allocates and derives nothing.
#include "runtime/engine/counters.h"
#include "runtime/engine/hindsight.h"
#include "runtime/engine/pools.h"
#include "runtime/engine/renamer.h"
#include "runtime/engine/units.h"

// The window of an in-order core, which has no reorder buffer to bound it, at most.
enum { LARGEST_WINDOW = 1 << 15 };

uint64_t *simulation_tally(Simulation *sim, size_t count)
{
    uint64_t *tally = ARENA_ARRAY(sim->arena, uint64_t, count);
    LIST_PUSH(sim->arena, sim->tallies, (Tally){tally, count});
    return tally;
}

// ---- The window ----

// The most ops that fit in `room`, when those with no weight go along for nothing.
static uint64_t ops_within(uint64_t room, uint32_t weighty, uint32_t count)
{
    return weighty ? room + (room / weighty + 2) * (count - weighty) : LARGEST_WINDOW;
}

// A fixed dependency can hold after its producer has retired, too.
static void add_late_dependencies(Simulation *sim, uint32_t position)
{
    const Op *op = &sim->kernel.ops[position];
    EACH_ITEM (Dependency, dependency, op->dependencies, op->dependency_count) {
        const Op *producer = op_before(&sim->kernel, position, dependency->distance);
        if (dependency->latency <= producer->latency)
            continue;
        uint32_t wait = dependency->latency - producer->latency;
        uint64_t ops = MIN(sim->window + (uint64_t)sim->burst * wait, dependency->distance);
        sim->longest_wait = MAX(sim->longest_wait, wait);
        sim->history = (uint32_t)MAX(sim->history, MIN(ops, LARGEST_WINDOW));
    }
}

static void size_window(Simulation *sim)
{
    const Kernel *kernel = &sim->kernel;
    uint32_t with_slots = 0, with_entries = 0, longest = 0;
    for (const Op *op = kernel->ops; op < kernel->ops + kernel->count; op++) {
        with_slots += op->dispatch_slots != 0;
        with_entries += op->reorder_entries != 0;
        longest = MAX(longest, op->latency);
        for (unsigned i = 0; i < op->forward_count; i++)
            sim->longest_wait = (uint32_t)MAX((int32_t)sim->longest_wait, -op->forwards[i].cycles);
    }
    const Settings *settings = &sim->machine->settings;
    uint64_t window = LARGEST_WINDOW;
    if (settings->dispatch_in_order)
        window =
            MIN(window, ops_within((sim->width + 1ULL) * (longest + 2), with_slots, kernel->count));
    else if (settings->reorder_buffer_size)
        window = ops_within(settings->reorder_buffer_size, with_entries, kernel->count);
    sim->longest_latency = longest;
    sim->window = (uint32_t)window;
    sim->burst = (uint32_t)MIN(window, ops_within(sim->width + 1, with_slots, kernel->count));
    sim->history = (uint32_t)MIN((uint64_t)sim->burst * sim->longest_wait, LARGEST_WINDOW);
    for (uint32_t i = 0; i < kernel->count; i++)
        add_late_dependencies(sim, i);
    // The next op may be in the ring before it is in flight.
    sim->ring_mask = (Index)first_bits(highest_bit(window + sim->history + HINDSIGHT_OPS + 1) + 1);
}

// ---- Plans ----

// A cycle with no slot left takes not even an op that needs none, unless that op is fused.
static uint16_t slots_to_start(const Simulation *sim, const Op *op)
{
    if (op->flags & OP_BEGINS_GROUP)
        return (uint16_t)sim->width;
    if (op->flags & OP_SPILLS)
        return 1;
    return op->flags & OP_FUSED ? 0 : (uint16_t)MIN(MAX(op->dispatch_slots, 1U), sim->width);
}

static uint32_t first_write_back(const Op *op)
{
    uint32_t first = op->latency;
    for (unsigned i = 0; i < op->write_count; i++)
        first = MIN(first, op->writes[i].latency);
    return first;
}

// A plain move or a swap.
static bool may_be_eliminated(const Simulation *sim, const Op *op)
{
    return op->flags & OP_MOVE && op->read_count == op->write_count && op->write_count >= 1 &&
           op->write_count <= 2 && !in_order(sim);
}

static uint32_t flags_of(const Simulation *sim, const Plan *plan)
{
    const Op *op = plan->op;
    ResourceSet locks = locks_of(sim, op->demand);
    uint32_t flags = op->flags | PLAN_UNRENAMED | (sim->has_front_end ? PLAN_FETCHED : 0);
    if (op->demand->unbuffered || (op->latency == 0 && op->demand->use_count == 0))
        flags |= PLAN_IMMEDIATE;
    if (locks.units | locks.groups)
        flags |= PLAN_LOCKS;
    if (op->flags & OP_ENDS_GROUP || op->dispatch_slots > plan->slots_to_start)
        flags |= PLAN_FILLS_CYCLE;
    return may_be_eliminated(sim, op) ? flags | PLAN_MAY_VANISH : flags;
}

static void plan_op(Simulation *sim, Plan *plan, const Op *op)
{
    plan->op = op;
    plan->latency = op->latency;
    plan->first_write_back = in_order(sim) ? first_write_back(op) : 0;
    plan->dispatch_slots = op->dispatch_slots;
    plan->retire_slots = op->retire_slots;
    plan->slots_to_start = slots_to_start(sim, op);
    plan->flags = flags_of(sim, plan);
    plan->following = plan + 1;
    sim->elaborate |= plan->flags & (PLAN_LOCKS | OP_LOAD_BARRIER | OP_STORE_BARRIER) ||
                      (op->demand->unbuffered && !in_order(sim));
}

static void plan_ops(Simulation *sim)
{
    uint32_t count = sim->kernel.count;
    sim->plans = arena_allocate(sim->arena, count, sizeof(Plan));
    for (uint32_t i = 0; i < count; i++)
        plan_op(sim, &sim->plans[i], &sim->kernel.ops[i]);
    sim->plans[count - 1].following = sim->plans;
    plan_pool_use(sim);
}

bool simulation_start(Simulation *sim, Diagnostics *diagnostics)
{
    const SimulationOptions *options = sim->options;
    sim->has_front_end =
        !in_order(sim) && (options->micro_op_queue_size || sim->kernel.delivery_per_cycle);
    size_window(sim);
    if (!choose_pools(sim, diagnostics))
        return false;
    sim->elaborate = sim->bank_count > 1 || options->may_alias || options->micro_op_queue_size;
    plan_ops(sim);
    sim->tracks_loads |= sim->elaborate || options->wanted & WANT_BOTTLENECKS;
    choose_counters(sim);
    sim->pipeline.entries = arena_reserve(sim->arena, (size_t)sim->ring_mask + 1, sizeof(Entry));
    renamer_start(sim);
    return true;
}

void empty_pipeline(Simulation *sim)
{
    Pipeline *pipeline = &sim->pipeline;
    pipeline->now = pipeline->oldest = pipeline->next = 0;
    pipeline->next_plan = sim->plans;
    pipeline->timeless = (Timeless){0};
    pipeline->memory = (MemoryOrder){NO_INDEX, NO_INDEX, NO_INDEX, NO_INDEX, NO_INDEX, 0};
    fill_pools(sim);
    // The first ops have the links of all later ones, to ops that are long gone.
    for (Index i = -MIN(sim->farthest_link, sim->ring_mask); i < 0; i++)
        *entry_at(sim, i) =
            (Entry){.executed = -NEVER, .plan = sim->plans, .issued = -NEVER, .leeway = INT32_MAX};
}
