// Finds the store that each load reads from, by running the region for some iterations on
// symbolic values.
//
// An unknown value is a pseudo-random number. Sums and shifts of such numbers are exact, and any
// other result is a hash of its inputs. So two addresses come out close just when they differ
// by a small constant whatever the registers hold, and unrelated pointers never meet.
#include "runtime/base/hash.h"
#include "runtime/mechanisms/actions.h"

enum { MIN_ITERATIONS = 3, REMEMBERED_STORES = 64, LINE_BYTES = 64, NEAR_BYTES = 1 << 20 };

typedef struct {
    uint64_t address, value;
    uint32_t bytes, step, iteration;
} Store;

typedef struct {
    const Program *program;
    Action *actions, *end;
    uint64_t *values; // for each outermost register that can reach an address
    Store *stores;
    size_t store_count;
    uint64_t areas; // that any store went to, by area_bit
    uint32_t iteration;
} Interpreter;

// The finaliser of SplitMix64, over two words.
static uint64_t scramble(uint64_t a, uint64_t b)
{
    uint64_t x = a * GOLDEN_MULTIPLIER + b + 1;
    x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
    return x ^ x >> 31;
}

// Pointers are taken to be aligned, for want of knowing better.
static uint64_t first_value(uint16_t reg)
{
    return scramble(reg, 0) * LINE_BYTES;
}

static uint64_t *value_of(const Interpreter *run, uint16_t reg)
{
    return &run->values[outermost_register(run->program->isa, reg)];
}

static uint64_t constant_of(const Operand *operand)
{
    return (uint64_t)operand->value + (operand->symbol ? scramble(operand->symbol, 1) : 0);
}

static Interpreter start_run(const Program *program, size_t most_stores)
{
    Arena *arena = program->arena;
    Script script = choose_actions(program);
    uint64_t *values = arena_reserve(arena, program->isa->register_count, sizeof *values);
    FOR_EACH_BIT (n, script.registers)
        for (uint64_t reg = n; reg < program->isa->register_count; reg += 64)
            values[reg] = first_value((uint16_t)reg);
    values[NO_REGISTER] = 0;
    return (Interpreter){.program = program,
                         .actions = script.actions,
                         .end = script.end,
                         .values = values,
                         .stores = arena_reserve(arena, most_stores, sizeof(Store))};
}

// ---- Running it

// A number beside the program counter means a new address wherever the instruction stands.
static uint64_t address_of(const Interpreter *run, const Action *action)
{
    const Program *program = run->program;
    const Operand *operand = action->memory;
    uint64_t address = constant_of(operand) + *value_of(run, operand->reg) +
                       *value_of(run, operand->index) * operand->scale +
                       *value_of(run, operand->segment);
    if (has_trait(action->step, IDIOM_RELATIVE) && !operand->symbol)
        address += scramble((uint64_t)(action->step - program->steps),
                            program->loops ? 0 : run->iteration);
    return address;
}

static void find_addresses(Interpreter *run, Action *action)
{
    if (action->memory)
        action->loaded_from = action->stored_to = address_of(run, action);
    action->earlier_stores = run->store_count;
    if (!action->step->stack_pointer)
        return;
    uint64_t *pointer = value_of(run, action->step->stack_pointer);
    if (has_trait(action->step, IDIOM_PUSHES))
        action->stored_to = *pointer -= STACK_BYTES;
    else
        action->loaded_from = (*pointer += STACK_BYTES) - STACK_BYTES;
}

static bool overlaps(const Action *load, const Store *store)
{
    return load->loaded_from - store->address < store->bytes ||
           store->address - load->loaded_from < load->bytes;
}

// For a cheap set of addresses. Whatever is near an address lies in one of two areas.
static uint64_t area_bit(uint64_t address)
{
    return bit_of(address / NEAR_BYTES / 2 % 64);
}

// The latest store that overlaps a load or lies within so many bytes of it.
static const Store *latest_store(const Interpreter *run, const Action *load, uint64_t near)
{
    uint64_t address = load->loaded_from;
    if (!(run->areas & (area_bit(address - NEAR_BYTES) | area_bit(address + NEAR_BYTES))))
        return NULL;
    const Store *store = run->stores + load->earlier_stores;
    const Store *oldest = store - MIN(load->earlier_stores, REMEMBERED_STORES);
    while (store > oldest) {
        store--;
        if (address - store->address + near < 2 * near || overlaps(load, store))
            return store;
    }
    return NULL;
}

static uint64_t loaded_value(const Interpreter *run, const Action *load)
{
    const Store *store = latest_store(run, load, 0);
    uint64_t unknown = scramble(load->loaded_from, load->bytes);
    if (!store)
        return unknown;
    bool exact = store->address == load->loaded_from && store->bytes >= load->bytes;
    return exact ? store->value : scramble(unknown, store->value);
}

static uint64_t operand_value(const Interpreter *run, const Operand *operand, const Action *action)
{
    if (operand->type == OPERAND_MEMORY)
        return action->loaded;
    return operand->type == OPERAND_REGISTER ? *value_of(run, operand->reg) : constant_of(operand);
}

static uint64_t hash_of_inputs(const Interpreter *run, const Action *action)
{
    const Step *step = action->step;
    uint64_t hash = scramble(step->instruction->form, action->loaded);
    for (unsigned i = 0; i < step->whole->read_count; i++)
        hash = scramble(hash, *value_of(run, step->whole->reads[i].reg));
    for (unsigned i = 0; i < step->instruction->operand_count; i++)
        hash += constant_of(&step->instruction->operands[i]) << i;
    return scramble(hash, 0);
}

// The sources of arithmetic are its last two operands, or its only one and the number 1.
static uint64_t result_of(const Interpreter *run, const Action *action)
{
    const Step *step = action->step;
    unsigned count = step->instruction->operand_count;
    if (count == 0 || step->whole->flags & OP_ZERO)
        return count ? 0 : hash_of_inputs(run, action);
    const Operand *last = &step->instruction->operands[count - 1];
    uint64_t right = count > 1 ? operand_value(run, last, action) : 1;
    uint64_t left = operand_value(run, count > 1 ? last - 1 : last, action);
    if (has_trait(step, IDIOM_POPS))
        return action->loaded;
    if (has_trait(step, IDIOM_COPIES) || has_trait(step, IDIOM_PUSHES))
        return last->type == OPERAND_MEMORY && !step_loads(step) ? action->loaded_from
                                                                 : operand_value(run, last, action);
    if (has_trait(step, IDIOM_ADDS))
        return left + right;
    if (has_trait(step, IDIOM_SUBTRACTS))
        return left - right;
    if (has_trait(step, IDIOM_SHIFTS_LEFT) && right < 64)
        return left << right;
    return hash_of_inputs(run, action);
}

static uint64_t compute(Interpreter *run, Action *action)
{
    const Step *step = action->step;
    if (action->loads)
        action->loaded = loaded_value(run, action);
    uint64_t result = result_of(run, action);
    for (unsigned i = 0; i < step->whole->write_count; i++) {
        uint16_t reg = step->whole->writes[i].reg;
        if (reg != step->stack_pointer)
            *value_of(run, reg) = i == 0 && !step_stores(step) ? result : scramble(result, reg);
    }
    return result;
}

static void note_store(Interpreter *run, const Action *action, uint64_t value)
{
    uint32_t step = (uint32_t)(action->step - run->program->steps);
    run->stores[run->store_count++] =
        (Store){action->stored_to, value, action->bytes, step, run->iteration};
    run->areas |= area_bit(action->stored_to);
}

static void run_iteration(Interpreter *run)
{
    for (Action *action = run->actions; action < run->end; action++) {
        find_addresses(run, action);
        uint64_t result = action->computes ? compute(run, action) : 0;
        if (action->stores)
            note_store(run, action, result);
    }
}

// ---- What it shows

static uint64_t address_back(const Interpreter *run, size_t back)
{
    return back <= run->store_count ? run->stores[run->store_count - back].address : 0;
}

static bool stores_move(const Interpreter *run, uint32_t per_iteration)
{
    if (run->store_count < per_iteration) // most addresses are unknown
        return false;
    for (size_t back = 1; back <= per_iteration; back++)
        if (address_back(run, back) != address_back(run, back + per_iteration))
            return true;
    return false;
}

static bool has_near_miss(const Interpreter *run)
{
    for (const Action *action = run->actions; action < run->end; action++) {
        const Store *store = action->loads ? latest_store(run, action, NEAR_BYTES) : NULL;
        if (store && !overlaps(action, store))
            return true;
    }
    return false;
}

static ForwardKind kind_of_forward(const Interpreter *run, const Action *load, const Store *store)
{
    const Step *storer = &run->program->steps[store->step];
    uint64_t offset = load->loaded_from - store->address;
    if (offset >= store->bytes || offset + load->bytes > store->bytes)
        return FORWARD_FAILS;
    bool latest = run->iteration - store->iteration == (storer >= load->step);
    bool renamed = run->program->settings->load_store_renaming && latest &&
                   load->bytes == store->bytes && has_trait(load->step, IDIOM_MIRRORED) &&
                   has_trait(storer, IDIOM_MIRRORED);
    return renamed ? FORWARD_RENAMED : FORWARD_DATA;
}

static void link_loads(const Interpreter *run)
{
    for (const Action *action = run->actions; action < run->end; action++) {
        const Store *store = action->loads ? latest_store(run, action, 0) : NULL;
        if (!store)
            continue;
        ForwardKind kind = kind_of_forward(run, action, store);
        action->step->link = (MemoryLink){kind, store->step, run->iteration - store->iteration};
        run->program->steps[store->step].renamed_store |= kind == FORWARD_RENAMED;
    }
}

// A store that moves through memory shares a window with the one before in most iterations.
static void pair_stores(const Interpreter *run, uint32_t window)
{
    uint64_t previous = 0;
    EACH_ITEM (Store, store, run->stores, run->store_count) {
        run->program->steps[store->step].commits_with_previous |=
            store->address / window == previous;
        previous = store->address / window;
    }
}

// A few iterations are enough, unless a load passes close to stores that move, and may meet an
// older one.
static bool needs_more(const Interpreter *run)
{
    return run->iteration + 1 < MIN_ITERATIONS ||
           (stores_move(run, run->program->stores) && has_near_miss(run));
}

// The links that count are those of the last iteration.
void link_memory(Program *program)
{
    uint32_t stores = program->stores;
    uint32_t window = program->settings->load_store_commit_bytes;
    if (!program->settings->load_store_dependencies || !stores || !(program->loads || window))
        return;
    uint32_t most = MAX(MIN(REMEMBERED_STORES / stores, MAX_LOOK_BACK) + 1, MIN_ITERATIONS);
    Interpreter run = start_run(program, (size_t)most * stores);
    run_iteration(&run);
    while (run.iteration + 1 < most && needs_more(&run)) {
        run.iteration++;
        run_iteration(&run);
    }
    link_loads(&run);
    if (window)
        pair_stores(&run, window);
}
