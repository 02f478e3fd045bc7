// Takes an instruction apart into load, operation, store address and store data. The roles of
// the resources that it uses say which part each use belongs to, so any timing can be split.
#include "runtime/mechanisms/steps.h"

#include <string.h>

const Demand no_demand = {0};

typedef struct {
    ResourceUse uses[MAX_RESOURCES];
    uint8_t count;
} Uses;

enum { RECENT_SPLITS = 8 };

typedef struct {
    Program *program;
    uint64_t written;             // registers, by register_bit
    LIST(const Demand *) demands; // no two alike, so that like ops share a queue
    const Step *recent[RECENT_SPLITS];
} Splitter;

static void add_use(Uses *uses, ResourceUse use, uint32_t cycles)
{
    if (cycles > 0)
        uses->uses[uses->count++] = (ResourceUse){use.resource, 1, use.reserves, cycles};
}

// Whatever else a plain store uses only carries its data.
static bool only_stores(const Step *step)
{
    return step_stores(step) && !step_loads(step) && step->whole->uops == 1;
}

// A resource that serves both loads and stores gives a cycle to the store, if it has one to spare.
static void assign_use(const Machine *machine, const Step *step, ResourceUse use, Uses *stages)
{
    unsigned roles = machine->resources[use.resource].roles;
    bool stores = step_stores(step);
    if (step_loads(step) && roles & 1U << ROLE_LOADS) {
        bool shared = stores && roles & 1U << ROLE_STORE_ADDRESSES && use.cycles > 1;
        add_use(&stages[STAGE_LOAD], use, use.cycles - shared);
        add_use(&stages[STAGE_STORE_ADDRESS], use, shared);
    } else if (stores && roles & 1U << ROLE_STORE_ADDRESSES) {
        add_use(&stages[STAGE_STORE_ADDRESS], use, use.cycles);
    } else if (stores && roles & 1U << ROLE_COMMITS) {
        add_use(&stages[STAGE_STORE_DATA], use, step->commits_with_previous ? 0 : use.cycles);
    } else if (stores && roles & 1U << ROLE_STORE_DATA) {
        add_use(&stages[STAGE_STORE_DATA], use, use.cycles);
    } else {
        Uses *operation = &stages[only_stores(step) ? STAGE_STORE_DATA : STAGE_OPERATION];
        operation->uses[operation->count++] = use;
    }
}

// Notes the groups that a use draws from, and the buffers among the whole's that it waits in.
static void note_use(const Machine *machine, const Demand *whole, ResourceUse use, Demand *part)
{
    uint64_t units = machine->resources[use.resource].units;
    const Resource *groups = machine->resources + machine->unit_count;
    if (use.resource < machine->unit_count)
        part->buffers.units |= whole->buffers.units & units;
    FOR_EACH_BIT (n, whole->buffers.groups | whole->mentioned_groups) {
        if (units & ~groups[n].units)
            continue;
        part->buffers.groups |= whole->buffers.groups & bit_of(n);
        part->mentioned_groups |= whole->mentioned_groups & bit_of(n);
    }
}

static bool same_demand(const Demand *a, const Demand *b)
{
    if (a->use_count != b->use_count || a->buffers.units != b->buffers.units ||
        a->buffers.groups != b->buffers.groups || a->mentioned_groups != b->mentioned_groups ||
        a->overlapping != b->overlapping)
        return false;
    for (unsigned i = 0; i < a->use_count; i++)
        if (a->uses[i].resource != b->uses[i].resource || a->uses[i].need != b->uses[i].need ||
            a->uses[i].cycles != b->uses[i].cycles || a->uses[i].reserves != b->uses[i].reserves)
            return false;
    return true;
}

static const Demand *intern(Splitter *splitter, Demand demand)
{
    for (size_t i = 0; i < splitter->demands.count; i++)
        if (same_demand(splitter->demands.items[i], &demand))
            return splitter->demands.items[i];
    Arena *arena = splitter->program->arena;
    demand.uses = arena_copy(arena, demand.uses, demand.use_count, sizeof *demand.uses);
    const Demand *kept = arena_copy(arena, &demand, 1, sizeof demand);
    LIST_PUSH(arena, splitter->demands, kept);
    return kept;
}

static const Demand *demand_of(Splitter *splitter, const Demand *whole, const Uses *uses)
{
    if (uses->count == 0)
        return &no_demand;
    Demand part = {.uses = uses->uses,
                   .use_count = uses->count,
                   .overlapping = whole->overlapping && uses->count > 1};
    for (unsigned i = 0; i < uses->count; i++)
        note_use(splitter->program->machine, whole, uses->uses[i], &part);
    return intern(splitter, part);
}

// A timing that is not composed shows its load's latency by how late it needs its other sources.
static int64_t load_latency(const Program *program, const Cost *cost)
{
    for (unsigned i = 0; i < cost->part_count; i++)
        if (cost->parts[i].role == PART_LOAD && cost->parts[i].latency > 0)
            return cost->parts[i].latency;
    int64_t latency = 0;
    for (unsigned i = 0; i < cost->forward_count; i++)
        if (!cost->forwards[i].producer)
            latency = MAX(latency, cost->forwards[i].cycles);
    return latency ? latency : program->settings->load_store_load_latency;
}

// A store takes a cycle, a load its own time, and the operation what is left, but at least one.
static void share_latency(const Program *program, Step *step)
{
    Part *parts = step->parts;
    int64_t left = step->whole->latency;
    parts[STAGE_STORE_ADDRESS].latency = parts[STAGE_STORE_DATA].latency = 1;
    if (!has_part(step, STAGE_OPERATION)) {
        parts[STAGE_LOAD].latency = (uint32_t)MAX(left - step_stores(step), 1);
        return;
    }
    if (step_loads(step))
        parts[STAGE_LOAD].latency =
            (uint32_t)MAX(MIN(load_latency(program, step->cost), left - 1), 1);
    left -= parts[STAGE_LOAD].latency + step_stores(step);
    parts[STAGE_OPERATION].latency = (uint32_t)MAX(left, 1);
}

// An address that the region never changes is always ready, so nothing is gained by an op of its
// own, and the simulation is faster without one.
static bool has_fixed_address(const Splitter *splitter, const Step *step)
{
    const Program *program = splitter->program;
    const Op *op = step->whole;
    if (step->stack_pointer && !program->settings->renaming_stack_engine)
        return false;
    for (const Read *read = op->reads; read < op->reads + op->read_count; read++)
        if (is_address(step, read) && splitter->written & register_bit(program, read->reg))
            return false;
    return true;
}

static void join_uses(Uses *into, const Uses *more)
{
    for (unsigned i = 0; i < more->count; i++)
        into->uses[into->count++] = more->uses[i];
}

static void add_share(Splitter *splitter, Step *step, Stage stage, const Uses *stages,
                      uint16_t uops)
{
    add_part(
        step, stage,
        (Part){.demand = demand_of(splitter, step->whole->demand, &stages[stage]), .uops = uops});
}

static void split_step(Splitter *splitter, Step *step)
{
    const Demand *whole = step->whole->demand;
    Uses stages[STAGE_COUNT];
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        stages[stage].count = 0;
    for (unsigned i = 0; i < whole->use_count; i++)
        assign_use(splitter->program->machine, step, whole->uses[i], stages);
    bool joined = step->fixed_address;
    if (joined)
        join_uses(&stages[STAGE_STORE_DATA], &stages[STAGE_STORE_ADDRESS]);
    int operations = MAX(step->whole->uops - step_loads(step) - 2 * step_stores(step), 1);
    if (step_loads(step))
        add_share(splitter, step, STAGE_LOAD, stages, 1);
    if (stages[STAGE_OPERATION].count)
        add_share(splitter, step, STAGE_OPERATION, stages, (uint16_t)operations);
    if (step_stores(step) && !joined)
        add_share(splitter, step, STAGE_STORE_ADDRESS, stages, 1);
    if (step_stores(step))
        add_share(splitter, step, STAGE_STORE_DATA, stages, 1 + joined);
    step->main_stage =
        has_part(step, STAGE_OPERATION) ? STAGE_OPERATION : highest_bit(step->stages);
    share_latency(splitter->program, step);
}

static bool split_alike(const Step *a, const Step *b)
{
    return (a->cost == b->cost) & (a->flags == b->flags) &
           (a->whole->latency == b->whole->latency) & (a->fixed_address == b->fixed_address) &
           (a->commits_with_previous == b->commits_with_previous);
}

// Most of a region's loads and stores are of a few kinds.
static void split_or_reuse(Splitter *splitter, Step *step)
{
    step->fixed_address = step_stores(step) && has_fixed_address(splitter, step);
    const Step **recent =
        &splitter->recent[(size_t)(step->cost - splitter->program->machine->costs) % RECENT_SPLITS];
    if (*recent && split_alike(*recent, step)) {
        memcpy(step->parts, (*recent)->parts, sizeof step->parts);
        step->stages = (*recent)->stages;
        step->main_stage = (*recent)->main_stage;
    } else {
        split_step(splitter, step);
        *recent = step;
    }
}

// Looks at the steps that can be renamed in the same cycle.
static bool within_move_limit(const Program *program, const Step *step, const RegisterFile *file)
{
    uint32_t moves = 0;
    for (uint32_t back = 1; file->moves_per_cycle && back < program->settings->dispatch_width;
         back++)
        moves += back <= step - program->steps && (step - back)->eliminated;
    return !file->zero_moves_only && (!file->moves_per_cycle || moves < file->moves_per_cycle);
}

static bool is_eliminated(const Program *program, const Step *step)
{
    const Op *op = step->whole;
    if (!program->settings->renaming_by_value || !(op->flags & OP_MOVE) || op->read_count != 1 ||
        uses_memory(step) || op->write_count != 1)
        return false;
    uint16_t source = op->reads[0].reg;
    uint16_t result = op->writes[0].reg;
    // A register that is extended in place must really change.
    if (source != result &&
        outermost_register(program->isa, source) == outermost_register(program->isa, result))
        return false;
    const Renaming *from = &program->machine->renamings[source];
    const Renaming *to = &program->machine->renamings[result];
    return to->eliminating && from->file == to->file &&
           within_move_limit(program, step, &program->machine->register_files[to->file]);
}

// A move's timing may be that of the eliminated move, which has no latency, or of the copy.
static Part whole_part(const Step *step)
{
    const Op *op = step->whole;
    if (step->eliminated && op->latency > 0)
        return (Part){.demand = &no_demand};
    bool copies = op->flags & OP_MOVE && !step->eliminated;
    return (Part){.demand = op->demand, .latency = MAX(op->latency, copies), .uops = op->uops};
}

static uint64_t written_registers(const Program *program)
{
    uint64_t written = 0;
    for (const Step *step = program->steps; step < program->end; step++)
        for (unsigned i = 0; i < step->whole->write_count; i++)
            written |= register_bit(program, step->whole->writes[i].reg);
    return written;
}

void split_steps(Program *program)
{
    Splitter splitter = {.program = program,
                         .written = program->stores ? written_registers(program) : 0};
    for (Step *step = program->steps; step < program->end; step++) {
        if (program->settings->micro_ops_split && uses_memory(step)) {
            split_or_reuse(&splitter, step);
            continue;
        }
        step->eliminated = is_eliminated(program, step);
        step->main_stage = STAGE_OPERATION;
        add_part(step, STAGE_OPERATION, whole_part(step));
    }
}
