#include "runtime/engine/renamer.h"

#include "runtime/engine/links.h"
#include "runtime/engine/pools.h"

// Only a kernel with moves has one.
struct Renamer {
    bool follows_timing; // a limit on moves a cycle can bind, so renaming never settles
    // How the mappings stood when an iteration began, and which one that was.
    Description earlier, latest;
    Index earlier_start;
    LIST(uint16_t) registers; // whose mappings the kernel can change
};

// ---- Move elimination ----

static unsigned file_of_move(const Simulation *sim, const Op *op)
{
    return sim->machine->renamings[op->writes[0].reg].file;
}

// In a swap, the first read goes to the last write.
static const Write *destination_of(const Op *op, unsigned read)
{
    return &op->writes[op->write_count - 1 - read];
}

static bool pair_can_be_eliminated(const Simulation *sim, const Op *op, unsigned read)
{
    const Renaming *renamings = sim->machine->renamings;
    const Write *write = destination_of(op, read);
    uint16_t source = op->reads[read].reg;
    unsigned file = file_of_move(sim, op);
    return renamings[source].file == file && renamings[write->reg].file == file &&
           renamings[target_of(sim, write->reg)].eliminating && !is_partial(sim->machine, write) &&
           (!sim->machine->register_files[file].zero_moves_only ||
            sim->pipeline.mappings[source].zero);
}

static bool claim_elimination(Simulation *sim, const Op *op)
{
    Pipeline *pipeline = &sim->pipeline;
    if (pipeline->moves_cycle != pipeline->now) {
        pipeline->moves_cycle = pipeline->now;
        memset(pipeline->moves, 0, sizeof pipeline->moves);
    }
    unsigned file = file_of_move(sim, op);
    uint32_t limit = sim->machine->register_files[file].moves_per_cycle;
    if (limit && pipeline->moves[file] + op->write_count > limit)
        return false;
    for (unsigned read = 0; read < op->read_count; read++)
        if (!pair_can_be_eliminated(sim, op, read))
            return false;
    pipeline->moves[file] += op->write_count;
    return true;
}

// As in llvm-mca, the destination then follows the source register, whatever is written to it.
static void alias_destination(Simulation *sim, const Write *write, uint16_t source)
{
    Mapping *mappings = sim->pipeline.mappings;
    uint16_t alias = mappings[source].alias ? mappings[source].alias : source;
    uint16_t target = target_of(sim, write->reg);
    const Register *info = &sim->isa->registers[target];
    for (unsigned n = 0; n <= info->part_count; n++)
        mappings[covered(info, target, n)].alias = alias;
}

static void eliminate(Simulation *sim, Plan *plan)
{
    const Op *op = plan->op;
    bool zero[2];
    for (unsigned read = 0; read < op->read_count; read++) {
        uint16_t source = op->reads[read].reg;
        alias_destination(sim, destination_of(op, read), target_of(sim, source));
        zero[read] = op->flags & OP_ZERO || sim->pipeline.mappings[source].zero;
    }
    for (unsigned read = 0; read < op->read_count; read++) {
        mark_zero(sim, destination_of(op, read), zero[read]);
        plan->zero_moves += zero[read];
    }
    plan->outcome = plan->as_eliminated;
}

// ---- Settling ----

static void describe_mappings(const Simulation *sim, Description *description)
{
    for (size_t i = 0; i < sim->renamer->registers.count; i++) {
        const Mapping *mapping = &sim->pipeline.mappings[sim->renamer->registers.items[i]];
        uint64_t distance = writer_distance(sim, mapping);
        describe(description, distance << 32 | (distance ? mapping->write : 0U) << 24 |
                                  (unsigned)mapping->alias << 1 | mapping->zero);
    }
}

void describe_renaming(const Simulation *sim, Description *description)
{
    if (sim->pipeline.renaming_settled)
        return;
    describe_mappings(sim, description);
    describe(description, (uint64_t)MIN(sim->pipeline.next, sim->kernel.count));
}

// Called before an iteration's first op: would it be renamed as the one before was?
static bool repeats_last_iteration(Simulation *sim)
{
    Renamer *renamer = sim->renamer;
    Index previous_start = sim->pipeline.next - sim->kernel.count;
    if (renamer->follows_timing)
        return false;
    bool warm = previous_start >= sim->kernel.count;
    Description earlier = renamer->latest;
    renamer->latest = renamer->earlier;
    renamer->earlier = earlier;
    renamer->latest.words.count = 0;
    describe_mappings(sim, &renamer->latest);
    bool consecutive = renamer->earlier_start == previous_start;
    renamer->earlier_start = sim->pipeline.next;
    return warm && consecutive && same_description(&earlier, &renamer->latest);
}

static void settle(Simulation *sim, Index from)
{
    sim->pipeline.renaming_settled = true;
    sim->pipeline.settled_from = from;
    for (Plan *plan = sim->plans; plan < sim->plans + sim->kernel.count; plan++) {
        plan->flags &= ~(uint32_t)PLAN_UNRENAMED;
        sim->links_outlast |= (plan->flags & PLAN_OUTLASTED) != 0;
    }
}

void rename_op(Simulation *sim, Plan *plan)
{
    if (plan == sim->plans && repeats_last_iteration(sim)) {
        settle(sim, sim->pipeline.next - sim->kernel.count);
        return;
    }
    plan->outcome = plan;
    plan->links_end = plan->links;
    plan->zero_moves = 0;
    if (plan->as_eliminated && claim_elimination(sim, plan->op))
        eliminate(sim, plan);
    else
        link_and_record(sim, plan);
}

void rename_in_advance(Simulation *sim)
{
    if (sim->renamer)
        return;
    Plan *end = sim->plans + sim->kernel.count;
    for (Plan *plan = sim->plans; plan < end; plan++, sim->pipeline.next++)
        record_writes(sim, plan);
    for (Plan *plan = sim->plans; plan < end; plan++, sim->pipeline.next++)
        link_and_record(sim, plan);
    settle(sim, 0);
}

// ---- Start ----

// Whether the ops that can share a cycle with this move, from it on, can pass its file's limit.
static bool can_reach_move_limit(const Simulation *sim, const Plan *first)
{
    unsigned file = file_of_move(sim, first->op);
    uint32_t limit = sim->machine->register_files[file].moves_per_cycle, moves = 0, slots = 0;
    const Plan *plan = first;
    for (uint32_t i = 0; limit && i < sim->burst && slots + plan->slots_to_start <= sim->width;
         i++) {
        if (plan->flags & PLAN_MAY_VANISH && file_of_move(sim, plan->op) == file)
            moves += plan->op->write_count;
        slots += plan->dispatch_slots;
        plan = plan->following;
    }
    return moves > limit;
}

static void list_register(Simulation *sim, bool *listed, uint16_t reg)
{
    if (!listed[reg])
        LIST_PUSH(sim->arena, sim->renamer->registers, reg);
    listed[reg] = true;
}

static void list_written_registers(Simulation *sim)
{
    bool *listed = ARENA_ARRAY(sim->arena, bool, sim->isa->register_count);
    for (const Op *op = sim->kernel.ops; op < sim->kernel.ops + sim->kernel.count; op++) {
        for (unsigned i = 0; i < op->write_count; i++) {
            uint16_t target = target_of(sim, op->writes[i].reg);
            const Register *info = &sim->isa->registers[target];
            for (unsigned n = 0; n <= info->part_count; n++)
                list_register(sim, listed, covered(info, target, n));
            for (unsigned n = 0; n < info->whole_count; n++)
                list_register(sim, listed, info->wholes[n]);
        }
    }
}

// Returns the most parts that a register can have once it is followed through the move's alias.
static unsigned start_move(Simulation *sim, Plan *plan)
{
    if (!sim->renamer) {
        sim->renamer = ARENA_NEW(sim->arena, Renamer);
        *sim->renamer = (Renamer){.earlier.arena = sim->arena, .latest.arena = sim->arena};
        list_written_registers(sim);
    }
    sim->renamer->follows_timing = sim->renamer->follows_timing || can_reach_move_limit(sim, plan);
    Plan *eliminated = arena_copy(sim->arena, plan, 1, sizeof *plan);
    eliminated->flags = PLAN_ELIMINATED;
    keep_only_reorder_buffer(sim, eliminated);
    plan->as_eliminated = eliminated;
    unsigned parts = 0;
    EACH_ITEM (Read, read, plan->op->reads, plan->op->read_count)
        parts = MAX(parts, sim->isa->registers[target_of(sim, read->reg)].part_count);
    return parts;
}

void renamer_start(Simulation *sim)
{
    unsigned aliased_parts = 0;
    sim->farthest_link = sim->kernel.count;
    for (Plan *plan = sim->plans; plan < sim->plans + sim->kernel.count; plan++) {
        EACH_ITEM (Dependency, dependency, plan->op->dependencies, plan->op->dependency_count)
            sim->farthest_link = MAX(sim->farthest_link, dependency->distance);
        unsigned parts = plan->flags & PLAN_MAY_VANISH ? start_move(sim, plan) : 0;
        aliased_parts = MAX(aliased_parts, parts);
    }
    sim->pipeline.mappings = ARENA_ARRAY(sim->arena, Mapping, sim->isa->register_count);
    make_room_for_links(sim, aliased_parts);
}
