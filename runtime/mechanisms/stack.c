// A stack engine keeps the offset that pushes and pops add to the stack pointer, so that they do
// not wait for one another. Any other use of the pointer first needs a micro-op to add it in.
#include "runtime/mechanisms/steps.h"

static int stack_movement(const Step *step)
{
    return has_trait(step, IDIOM_POPS) - has_trait(step, IDIOM_PUSHES);
}

// The implicit register that a push or a pop reads first.
static uint16_t find_stack_pointer(const Step *step)
{
    for (unsigned i = 0; i < step->shape->read_count; i++)
        if (step->shape->reads[i].place == PLACE_FIXED)
            return step->shape->reads[i].reg;
    return NO_REGISTER;
}

static bool needs_true_pointer(const Program *program, const Step *step, uint16_t pointer)
{
    bool addresses_know_offset =
        program->settings->renaming_stack_addressing && (step_loads(step) || step_stores(step));
    for (unsigned i = 0; i < step->whole->read_count; i++) {
        const Read *read = &step->whole->reads[i];
        if (outermost_register(program->isa, read->reg) == pointer &&
            !(addresses_know_offset && read->selector == SELECTOR_BASE))
            return true;
    }
    return false;
}

static bool writes_pointer(const Program *program, const Step *step, uint16_t pointer)
{
    for (unsigned i = 0; i < step->whole->write_count; i++)
        if (outermost_register(program->isa, step->whole->writes[i].reg) == pointer)
            return true;
    return false;
}

// The first round finds the offset with which the second, like every later one, starts.
void synchronise_stack(Program *program)
{
    uint16_t pointer = program->stack_pointer;
    if (!pointer || !program->settings->renaming_stack_engine)
        return;
    int64_t offset = 0;
    for (int round = 0; round < 2; round++) {
        for (Step *step = program->steps; step < program->end; step++) {
            if (step->stack_pointer) {
                offset += stack_movement(step);
                continue;
            }
            bool syncs = offset != 0 && needs_true_pointer(program, step, pointer);
            if (syncs && round == 1 && !step->fused)
                add_part(step, STAGE_STACK_SYNC,
                         (Part){.demand = &no_demand, .latency = 1, .uops = 1, .slots = 1});
            if (syncs || writes_pointer(program, step, pointer))
                offset = 0;
        }
    }
}

void find_stack_pointers(Program *program)
{
    for (Step *step = program->steps; step < program->end; step++) {
        if (stack_movement(step))
            step->stack_pointer = find_stack_pointer(step);
        if (step->stack_pointer)
            program->stack_pointer = step->stack_pointer;
    }
}
