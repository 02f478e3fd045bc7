#include "runtime/mechanisms/actions.h"

static Action action_of(const Program *program, Step *step)
{
    Action action = {.step = step};
    for (unsigned i = 0; i < step->instruction->operand_count; i++) {
        const OperandPattern *pattern = &step->shape->operands[i];
        if (step->instruction->operands[i].type == OPERAND_MEMORY) {
            action.memory = &step->instruction->operands[i];
            action.bytes = pattern->access ? pattern->bits / 8U : 0;
        }
    }
    if (step->stack_pointer)
        action.bytes = STACK_BYTES;
    action.loads = step_loads(step) && action.bytes;
    action.stores = step_stores(step) && action.bytes;
    for (unsigned i = 0; i < step->whole->write_count; i++)
        if (step->whole->writes[i].reg != step->stack_pointer)
            action.results |= register_bit(program, step->whole->writes[i].reg);
    return action;
}

static uint64_t registers_in(const Program *program, const Operand *operand)
{
    return register_bit(program, operand->reg) | register_bit(program, operand->index) |
           register_bit(program, operand->segment);
}

static uint64_t inputs_of(const Program *program, const Step *step)
{
    uint64_t inputs = 0;
    for (unsigned i = 0; i < step->whole->read_count; i++)
        inputs |= register_bit(program, step->whole->reads[i].reg);
    for (unsigned i = 0; i < step->instruction->operand_count; i++)
        inputs |= registers_in(program, &step->instruction->operands[i]);
    return inputs;
}

// Works back from the addresses, and returns the registers that can reach one.
static uint64_t mark_computations(const Program *program, Action *actions, Action *end)
{
    uint64_t needed = 0;
    for (const Action *action = actions; action < end; action++) {
        needed |= register_bit(program, action->step->stack_pointer);
        if (action->memory && action->bytes)
            needed |= registers_in(program, action->memory);
    }
    bool through_memory = false;
    for (bool grew = true; grew;) {
        uint64_t known = needed;
        bool was_through_memory = through_memory;
        for (Action *action = end; action-- > actions;) {
            if (action->computes ||
                !(action->results & needed || (through_memory && action->stores)))
                continue;
            action->computes = true;
            needed |= inputs_of(program, action->step);
            through_memory |= action->loads;
        }
        grew = needed != known || through_memory != was_through_memory;
    }
    return needed;
}

Script choose_actions(const Program *program)
{
    size_t count = (size_t)(program->end - program->steps);
    Action *actions = arena_reserve(program->arena, count, sizeof *actions);
    for (size_t i = 0; i < count; i++)
        actions[i] = action_of(program, &program->steps[i]);
    Script script = {actions, actions, mark_computations(program, actions, actions + count)};
    for (size_t i = 0; i < count; i++) {
        *script.end = actions[i];
        script.end += actions[i].computes | (actions[i].bytes != 0);
    }
    return script;
}
