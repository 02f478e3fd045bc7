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
                          const Idioms *idioms, const Kernel *kernel)
{
    Step *steps = ARENA_ARRAY(arena, Step, region->count);
    Program program = {.arena = arena,
                       .isa = model->isa,
                       .machine = model->machine,
                       .settings = &model->machine->settings,
                       .steps = steps,
                       .end = steps + region->count,
                       .loops = region->loops};
    for (size_t i = 0; i < region->count; i++) {
        Step *step = &steps[i];
        step->instruction = &region->instructions[i];
        step->shape = instruction_shape(model->isa, step->instruction);
        step->flags = step->shape->flags;
        step->cost = kernel->costs[i];
        step->idioms = &idioms[i];
        step->traits = step->idioms->traits;
        step->whole = &kernel->ops[i];
        program.loads += step_loads(step);
        program.stores += step_stores(step);
    }
    return program;
}

// Dependencies lead to the low half of a halved step. Its high half follows as a copy.
static void number_parts(Program *program)
{
    uint32_t count = 0;
    for (Step *step = program->steps; step < program->end; step++) {
        uint32_t first = count;
#pragma GCC unroll STAGE_COUNT
        for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
            step->parts[stage].position = count;
            count += has_part(step, stage);
        }
        count += (count - first) * (step_halves(program, step) - 1);
    }
    program->op_count = count;
}

static unsigned flags_if(bool condition, unsigned flags)
{
    return condition * flags;
}

// Where addresses are compared, only a barrier keeps the blind order of loads and stores.
static uint16_t flags_of(const Program *program, const Step *step, Stage stage)
{
    unsigned whole = step->whole->flags;
    unsigned flags =
        whole &
        (OP_RETIRES_OUT_OF_ORDER |
         flags_if(stage == stage_for(step, STAGE_LOAD), OP_LOADS | OP_LOAD_BARRIER) |
         flags_if(stage == stage_for(step, STAGE_STORE_DATA), OP_STORES | OP_STORE_BARRIER));
    if (!program->settings->load_store_dependencies || whole & (OP_LOAD_BARRIER | OP_STORE_BARRIER))
        flags |= flags_if(flags & (OP_LOADS | OP_STORES), OP_ORDERED);
    unsigned starting = flags_if(!has_trait(step, IDIOM_UNLAMINATED), OP_SPILLS);
    return (uint16_t)(flags | (step->parts[stage].slots ? starting : OP_FUSED));
}

// The op starts out zeroed.
static void emit_part(const Program *program, const Step *step, Stage stage,
                      Dependencies dependencies, Op *op)
{
    const Part *part = &step->parts[stage];
    op->demand = part->demand;
    op->dependencies = dependencies.items;
    op->dependency_count = (uint8_t)dependencies.count;
    op->instruction = step->whole->instruction;
    op->latency = part->latency;
    op->flags = flags_of(program, step, stage);
    op->uops = part->uops;
    op->dispatch_slots = op->reorder_entries = op->retire_slots = part->slots;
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

static void emit_step(const Program *program, const Step *step, const Dependencies *dependencies,
                      Op *ops)
{
    Op *first = &ops[step->parts[0].position];
    Op *end = first;
    FOR_EACH_BIT (stage, step->stages) {
        emit_part(program, step, stage, dependencies[end - ops], end);
        end++;
    }
    if (!step->eliminated) {
        Op *op = &ops[step->parts[step->main_stage].position];
        memcpy(op->registers_needed, step->whole->registers_needed, sizeof op->registers_needed);
        memcpy(op->registers_taken, step->whole->registers_taken, sizeof op->registers_taken);
    }
    if (step_halves(program, step) > 1)
        for (uint32_t i = 0, count = (uint32_t)(end - first); i < count; i++)
            *end++ = high_half(program->arena, first[i], i, count);
    first->flags |= step->whole->flags & OP_BEGINS_GROUP;
    end[-1].flags |= step->whole->flags & OP_ENDS_GROUP;
}

static Op *rebuild_ops(Program *program)
{
    synchronise_stack(program);
    number_parts(program);
    const Dependencies *dependencies = trace_dataflow(program);
    Op *ops = ARENA_ARRAY(program->arena, Op, program->op_count);
    for (const Step *step = program->steps; step < program->end; step++)
        emit_step(program, step, dependencies, ops);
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

void apply_mechanisms(Arena *arena, const Model *model, const Region *region, const Idioms *idioms,
                      uint32_t dispatch_width, Kernel *kernel)
{
    const Settings *settings = &model->machine->settings;
    bool rebuilds = rebuilds_ops(settings);
    if (!rebuilds && !has_front_end(settings))
        return;
    Program program = program_of(arena, model, region, idioms, kernel);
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
