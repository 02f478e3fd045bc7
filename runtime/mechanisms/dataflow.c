// Renames by value: notes which values each step makes, passes on and waits for, through registers,
// eliminated moves and memory.
#include "runtime/mechanisms/values.h"

// ---- Registers. Only the innermost hold values, so that parts can be renamed apart.

static void set_register(Flow *flow, uint16_t reg, ValueId value)
{
    const Register *outer = &flow->program->isa->registers[reg];
    for (unsigned i = 0; i < outer->innermost_count; i++)
        flow->cells[outer->innermost[i]] = value;
}

// Of parts that were written apart, the one written last stands for all.
static ValueId copy_register(Flow *flow, uint16_t reg)
{
    const Register *outer = &flow->program->isa->registers[reg];
    ValueId copy = add_value(flow, NO_ORIGIN);
    for (unsigned i = 0; i < outer->innermost_count; i++)
        add_copy(flow, outer->innermost[i], copy);
    return copy;
}

// An idiom may say that only a part of a register is touched, such as one group of flags.
static uint16_t narrowed(const Program *program, uint16_t reg, const uint16_t *parts,
                         unsigned count)
{
    for (unsigned i = 0; i < count && program->settings->renaming_flag_groups; i++)
        if (outermost_register(program->isa, parts[i]) == reg)
            return parts[i];
    return reg;
}

static Read hidden_read(uint16_t reg)
{
    return (Read){.reg = reg, .selector = NO_SELECTOR};
}

static inline void wait_for_register(Flow *flow, const Step *step, Stage stage, Read read)
{
    const Register *outer = &flow->program->isa->registers[read.reg];
    for (unsigned i = 0; i < outer->innermost_count; i++)
        add_wait(flow, step, stage, supply_in(flow, outer->innermost[i]), read);
}

// ---- Other values

static Origin result_after(const Flow *flow, const Step *step, Stage stage, uint32_t latency)
{
    return (Origin){op_index(flow, step, stage), latency, 0};
}

static ValueId add_result(Flow *flow, const Step *step, Stage stage, uint32_t latency)
{
    return add_value(flow, result_after(flow, step, stage, latency));
}

static void wait_for(Flow *flow, const Step *step, Stage stage, ValueId value)
{
    if (value != NO_VALUE)
        add_wait(flow, step, stage, (Supply){.value = value}, hidden_read(NO_REGISTER));
}

static uint32_t stored_cell(const Program *program, const Step *store)
{
    return program->isa->register_count + (uint32_t)(store - program->steps);
}

static ValueId copy_stored(Flow *flow, const Step *store)
{
    ValueId copy = add_value(flow, NO_ORIGIN);
    add_copy(flow, stored_cell(flow->program, store), copy);
    return copy;
}

// ---- One step

static void trace_reads(Flow *flow, const Step *step)
{
    const Idioms *idioms = step->idioms;
    const Op *op = step->whole;
    if (flow->program->settings->renaming_flag_groups)
        for (unsigned i = 0; i < idioms->read_count; i++)
            wait_for_register(flow, step, step->main_stage, hidden_read(idioms->reads[i]));
    for (const Read *read = op->reads; read < op->reads + op->read_count; read++) {
        uint16_t reg = read->reg;
        if (read->independent ||
            narrowed(flow->program, reg, idioms->reads, idioms->read_count) != reg)
            continue;
        if (!is_address(step, read)) {
            wait_for_register(flow, step, step->main_stage, *read);
            continue;
        }
        if (step_loads(step))
            wait_for_register(flow, step, stage_for(step, STAGE_LOAD), *read);
        if (step_stores(step))
            wait_for_register(flow, step, stage_for(step, STAGE_STORE_ADDRESS), *read);
    }
}

// When a store's data can reach a load, with so many cycles on the way.
static Origin store_origin(const Flow *flow, const Step *load, uint32_t cycles)
{
    const Program *program = flow->program;
    const Step *store = &program->steps[load->link.step];
    Stage stage = stage_for(store, STAGE_STORE_DATA);
    int64_t back = (int64_t)load->link.iterations * program->op_count;
    uint32_t before_data = MAX(store->parts[stage].latency, 1) - 1;
    return (Origin){op_index(flow, store, stage) - back, before_data + cycles, 0};
}

static uint32_t forwarding_cycles(const Program *program, MemoryLink link)
{
    const Settings *settings = program->settings;
    if (link.kind == FORWARD_FAILS)
        return settings->load_store_failed_forwarding;
    return step_loads(&program->steps[link.step]) && settings->load_store_update_forwarding
               ? settings->load_store_update_forwarding
               : settings->load_store_forwarding;
}

// Forwarding takes a cycle more for a load that is slower than the fastest. A load that it fails
// for waits until the store has reached the cache, and such waits do not overlap.
static ValueId trace_load(Flow *flow, const Step *step)
{
    const Settings *settings = flow->program->settings;
    Stage stage = stage_for(step, STAGE_LOAD);
    uint32_t latency =
        stage == STAGE_LOAD ? step->parts[stage].latency : settings->load_store_load_latency;
    Origin loaded = {op_index(flow, step, stage), latency, step->cost->producer};
    if (step->link.kind == FORWARD_NONE)
        return add_value(flow, loaded);
    if (step->link.kind == FORWARD_RENAMED && stage == STAGE_LOAD)
        return copy_stored(flow, &flow->program->steps[step->link.step]);
    bool fails = step->link.kind == FORWARD_FAILS;
    uint32_t cycles = forwarding_cycles(flow->program, step->link);
    cycles += latency > settings->load_store_load_latency;
    if (stage == STAGE_LOAD && !fails)
        return add_joint_value(flow, loaded, store_origin(flow, step, cycles));
    Origin stored = store_origin(flow, step, cycles - MIN(cycles, latency));
    Origin previous_run = {loaded.op - flow->program->op_count, cycles, 0};
    wait_for(flow, step, stage, add_joint_value(flow, stored, fails ? previous_run : NO_ORIGIN));
    return add_value(flow, loaded);
}

static void trace_store(Flow *flow, const Step *step, ValueId computed)
{
    const Op *op = step->whole;
    ValueId *stored = &flow->cells[stored_cell(flow->program, step)];
    *stored = computed;
    if (has_part(step, STAGE_STORE_DATA))
        wait_for(flow, step, STAGE_STORE_DATA, computed);
    if (!step->renamed_store || has_part(step, STAGE_OPERATION) || step_loads(step))
        return;
    for (const Read *read = op->reads; read < op->reads + op->read_count; read++)
        if (!is_address(step, read))
            *stored = copy_register(flow, read->reg);
}

// A result is as much earlier or later than the operation's end as than the instruction's.
static ValueId written_value(Flow *flow, const Step *step, const Write *write, ValueId computed)
{
    if (!has_part(step, STAGE_OPERATION))
        return computed;
    int64_t latency =
        (int64_t)step->parts[STAGE_OPERATION].latency + write->latency - step->whole->latency;
    bool split = has_part(step, STAGE_LOAD) || has_part(step, STAGE_STORE_DATA);
    Origin origin = result_after(flow, step, STAGE_OPERATION, (uint32_t)MAX(latency, split));
    origin.producer = write->producer;
    return add_value(flow, origin);
}

static void trace_writes(Flow *flow, const Step *step, ValueId computed)
{
    const Program *program = flow->program;
    const Idioms *idioms = step->idioms;
    const Op *op = step->whole;
    for (const Write *write = op->writes; write < op->writes + op->write_count; write++) {
        uint16_t reg = narrowed(program, write->reg, idioms->writes, idioms->write_count);
        ValueId value = written_value(flow, step, write, computed);
        bool merges = write == op->writes && step->shape->writes[0].place == PLACE_OPERAND &&
                      has_trait(step, IDIOM_MERGES) &&
                      program->settings->renaming_false_dependencies;
        if (write->clears || merges)
            reg = outermost_register(program->isa, reg);
        if (merges)
            wait_for_register(flow, step, step->main_stage, hidden_read(reg));
        if (reg != step->stack_pointer)
            set_register(flow, reg, value);
    }
    if (step->stack_pointer && !program->settings->renaming_stack_engine) {
        Stage stage = stage_for(step, step_stores(step) ? STAGE_STORE_ADDRESS : STAGE_LOAD);
        set_register(flow, step->stack_pointer, add_result(flow, step, stage, 1));
    }
}

static void trace_stack_sync(Flow *flow, const Step *step)
{
    uint16_t pointer = flow->program->stack_pointer;
    wait_for_register(flow, step, STAGE_STACK_SYNC, hidden_read(pointer));
    set_register(flow, pointer, add_result(flow, step, STAGE_STACK_SYNC, 1));
}

// The second of a fused pair ends when the first does, whose op also takes its other sources.
static void trace_fused(Flow *flow, const Step *step)
{
    const Step *first = step - 1;
    const Op *op = step->whole;
    for (const Read *read = op->reads; read < op->reads + op->read_count; read++)
        wait_for_register(flow, first, STAGE_OPERATION,
                          hidden_read(narrowed(flow->program, read->reg, step->idioms->reads,
                                               step->idioms->read_count)));
    ValueId value = add_result(flow, first, STAGE_OPERATION, first->parts[STAGE_OPERATION].latency);
    for (const Write *write = op->writes; write < op->writes + op->write_count; write++)
        set_register(flow, write->reg, value);
}

static void trace_executed(Flow *flow, const Step *step)
{
    ValueId computed = step_loads(step) ? trace_load(flow, step) : NO_VALUE;
    trace_reads(flow, step);
    if (has_part(step, STAGE_OPERATION)) {
        wait_for(flow, step, STAGE_OPERATION, computed);
        computed = add_result(flow, step, STAGE_OPERATION, step->parts[STAGE_OPERATION].latency);
    }
    if (step_stores(step))
        trace_store(flow, step, computed);
    trace_writes(flow, step, computed);
}

static void trace_step(Flow *flow, const Step *step)
{
    const Op *op = step->whole;
    if (has_part(step, STAGE_STACK_SYNC))
        trace_stack_sync(flow, step);
    if (step->fused)
        trace_fused(flow, step);
    else if (step->eliminated)
        set_register(flow, outermost_register(flow->program->isa, op->writes[0].reg),
                     copy_register(flow, op->reads[0].reg));
    else
        trace_executed(flow, step);
}

const Dependencies *trace_dataflow(const Program *program)
{
    Flow flow = start_flow(program);
    for (const Step *step = program->steps; step < program->end; step++)
        trace_step(&flow, step);
    settle_flow(&flow);
    return flow.dependencies;
}
