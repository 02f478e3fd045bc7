// Runs the passes over a region's steps, and turns their parts into ops.
#include "runtime/mechanisms/mechanisms.h"

#include "runtime/mechanisms/steps.h"

#include <string.h>

enum { QUEUED_CYCLES = 4 }; // by which the front end can run ahead of dispatch

static bool rebuilds_ops(const Settings *settings)
{
    return settings->micro_ops_split || settings->micro_ops_macro_fusion ||
           settings->micro_ops_halves || settings->renaming_by_value ||
           settings->renaming_flag_groups || settings->renaming_false_dependencies ||
           settings->renaming_stack_engine || settings->load_store_dependencies;
}

static bool has_front_end(const Settings *settings)
{
    return settings->front_end_fetch_bytes || settings->front_end_decoders ||
           settings->front_end_decoder_slots || settings->front_end_taken_branch ||
           settings->op_cache_width;
}

static Program program_of(Arena *arena, const Model *model, const Region *region,
                          const Resolved *resolved, const Op *ops)
{
    Step *steps = ARENA_ARRAY(arena, Step, region->count);
    for (size_t i = 0; i < region->count; i++) {
        Step *step = &steps[i];
        step->instruction = &region->instructions[i];
        step->shape = instruction_shape(model->isa, step->instruction);
        step->cost = resolved[i].cost;
        step->idioms = &resolved[i].idioms;
        step->whole = &ops[i];
    }
    return (Program){.arena = arena,
                     .isa = model->isa,
                     .machine = model->machine,
                     .settings = &model->machine->settings,
                     .steps = steps,
                     .end = steps + region->count,
                     .loops = region->loops};
}

// Dependencies lead to the low half of a halved step. Its high half follows as a copy.
static void number_parts(Program *program)
{
    for (Step *step = program->steps; step < program->end; step++) {
        uint32_t first = program->op_count;
        for (Stage stage = 0; stage < STAGE_COUNT; stage++)
            if (has_part(step, stage))
                step->parts[stage].position = program->op_count++;
        program->op_count += (program->op_count - first) * (step_halves(program, step) - 1);
    }
}

// Where addresses are compared, only a barrier keeps the blind order of loads and stores.
static uint16_t flags_of(const Program *program, const Step *step, Stage stage)
{
    unsigned whole = step->whole->flags;
    unsigned flags = whole & OP_RETIRES_OUT_OF_ORDER;
    if (stage == stage_for(step, STAGE_LOAD))
        flags |= whole & (OP_LOADS | OP_LOAD_BARRIER);
    if (stage == stage_for(step, STAGE_STORE_DATA))
        flags |= whole & (OP_STORES | OP_STORE_BARRIER);
    if (flags & (OP_LOADS | OP_STORES) && (!program->settings->load_store_dependencies ||
                                           whole & (OP_LOAD_BARRIER | OP_STORE_BARRIER)))
        flags |= OP_ORDERED;
    if (!step->parts[stage].slots)
        return (uint16_t)(flags | OP_FUSED);
    return (uint16_t)(has_trait(step, IDIOM_UNLAMINATED) ? flags : flags | OP_SPILLS);
}

static Op op_of(const Program *program, const Step *step, Stage stage)
{
    const Part *part = &step->parts[stage];
    Op op = {.demand = part->demand,
             .dependencies = part->dependencies,
             .dependency_count = part->dependency_count,
             .instruction = step->whole->instruction,
             .latency = part->latency,
             .flags = flags_of(program, step, stage),
             .uops = part->uops,
             .dispatch_slots = part->slots,
             .reorder_entries = part->slots,
             .retire_slots = part->slots};
    if (stage == stage_for(step, STAGE_OPERATION) && !step->eliminated) {
        memcpy(op.registers_needed, step->whole->registers_needed, sizeof op.registers_needed);
        memcpy(op.registers_taken, step->whole->registers_taken, sizeof op.registers_taken);
    }
    return op;
}

// The high half waits for the high halves of its own step, and for the same ops of others.
static Op high_half(Arena *arena, Op op, uint32_t place, uint32_t count)
{
    Dependency *moved = arena_copy(arena, op.dependencies, op.dependency_count, sizeof *moved);
    for (unsigned i = 0; i < op.dependency_count; i++)
        if (moved[i].distance > place)
            moved[i].distance += count;
    op.dependencies = moved;
    return op;
}

static Op *emit_step(const Program *program, const Step *step, Op *first)
{
    uint32_t count = 0;
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        if (has_part(step, stage))
            first[count++] = op_of(program, step, stage);
    Op *end = first + count;
    for (uint32_t i = 0; i < count && step_halves(program, step) > 1; i++)
        *end++ = high_half(program->arena, first[i], i, count);
    first->flags |= step->whole->flags & OP_BEGINS_GROUP;
    end[-1].flags |= step->whole->flags & OP_ENDS_GROUP;
    return end;
}

static Op *rebuild_ops(Program *program)
{
    synchronise_stack(program);
    number_parts(program);
    trace_dataflow(program);
    Op *ops = ARENA_ARRAY(program->arena, Op, program->op_count);
    Op *next = ops;
    for (const Step *step = program->steps; step < program->end; step++)
        next = emit_step(program, step, next);
    return ops;
}

// Shares an iteration's time evenly among the ops that start a slot. A front end that keeps up
// with dispatch is left out.
static void set_delivery(const Program *program, Op *ops, uint32_t width, Kernel *kernel)
{
    Pace pace = front_end_pace(program);
    uint64_t starters = 0;
    uint64_t slots = 0;
    for (uint32_t i = 0; i < kernel->count; i++) {
        starters += !(ops[i].flags & OP_FUSED);
        slots += ops[i].dispatch_slots;
    }
    if (pace.cycles == 0 || (width && pace.cycles * width <= slots * pace.iterations))
        return;
    for (uint32_t i = 0; i < kernel->count; i++)
        ops[i].delivery = ops[i].flags & OP_FUSED ? 0 : (uint32_t)pace.cycles;
    kernel->delivery_per_cycle = (uint32_t)(starters * pace.iterations);
    kernel->delivery_cap = kernel->delivery_per_cycle * QUEUED_CYCLES + (uint32_t)pace.cycles;
}

void apply_mechanisms(Arena *arena, const Model *model, const Region *region,
                      const Resolved *resolved, uint32_t dispatch_width, Kernel *kernel)
{
    const Settings *settings = &model->machine->settings;
    bool rebuilds = rebuilds_ops(settings);
    if (!rebuilds && !has_front_end(settings))
        return;
    Program program = program_of(arena, model, region, resolved, kernel->ops);
    find_stack_pointers(&program);
    link_memory(&program);
    split_steps(&program);
    count_slots(&program);
    Op *ops = rebuilds ? rebuild_ops(&program)
                       : arena_copy(arena, kernel->ops, kernel->count, sizeof *ops);
    kernel->ops = ops;
    kernel->count = rebuilds ? program.op_count : kernel->count;
    set_delivery(&program, ops, dispatch_width ? dispatch_width : settings->dispatch_width, kernel);
}
