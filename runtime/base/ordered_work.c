#include "runtime/base/ordered_work.h"

#include <pthread.h>
#include <sched.h>

// Spare slots let the other threads run on while one is held up by a slow piece. Pieces are taken
// ahead of need, so that a thread seldom has to sleep while another takes one.
enum { SLOTS_PER_JOB = 6, AHEAD_PER_JOB = 2 };

typedef struct {
    const OrderedWork *work;
    char *slots;
    size_t slot_count;
    cpu_set_t cores; // that the caller may use

    // For the thread that is taking
    pthread_t *helpers;
    size_t helper_count, helper_limit;

    pthread_mutex_t lock; // guards the rest
    pthread_cond_t changed;
    size_t taken, started, delivered;
    bool *done;
    bool taking, exhausted, delivering, stopped;
} Crew;

static void *labour(void *crew);

static void *slot_of(const Crew *crew, size_t piece)
{
    return crew->slots + piece % crew->slot_count * crew->work->slot_size;
}

// Some kernels keep a young process's threads on one core for seconds. So each thread gets a share
// of the cores to itself, if there are enough.
static void give_cores(const Crew *crew, pthread_t thread, size_t place)
{
    size_t jobs = crew->helper_limit + 1, seen = 0;
    cpu_set_t share;
    CPU_ZERO(&share);
    for (size_t core = 0; core < CPU_SETSIZE; core++)
        if (CPU_ISSET(core, &crew->cores) && seen++ % jobs == place)
            CPU_SET(core, &share);
    if (seen >= jobs)
        pthread_setaffinity_np(thread, sizeof share, &share);
}

// If the system refuses a thread, those there are do the work.
static void hire(Crew *crew)
{
    pthread_t *helper = &crew->helpers[crew->helper_count];
    if (crew->helper_count == crew->helper_limit || pthread_create(helper, NULL, labour, crew) != 0)
        return;
    give_cores(crew, *helper, ++crew->helper_count);
    if (crew->helper_count == 1)
        give_cores(crew, pthread_self(), 0);
}

// The next three are called with the lock, and let go of it for the work itself.

static void take(Crew *crew)
{
    void *slot = slot_of(crew, crew->taken);
    crew->taking = true;
    pthread_mutex_unlock(&crew->lock);
    bool more = crew->work->take(crew->work->context, slot);
    if (more)
        hire(crew);
    pthread_mutex_lock(&crew->lock);
    crew->taking = false;
    crew->exhausted = !more;
    crew->taken++;
    pthread_cond_broadcast(&crew->changed);
}

// Whoever finishes the oldest piece delivers it, and all that were waiting behind it.
static void deliver(Crew *crew)
{
    while (!crew->delivering && !crew->stopped && crew->done[crew->delivered % crew->slot_count]) {
        void *slot = slot_of(crew, crew->delivered);
        crew->delivering = true;
        pthread_mutex_unlock(&crew->lock);
        bool goes_on = crew->work->deliver(crew->work->context, slot);
        pthread_mutex_lock(&crew->lock);
        crew->delivering = false;
        crew->stopped = !goes_on;
        crew->done[crew->delivered++ % crew->slot_count] = false;
        pthread_cond_broadcast(&crew->changed);
    }
}

static void work_on_next(Crew *crew, Arena *scratch)
{
    size_t piece = crew->started++;
    pthread_mutex_unlock(&crew->lock);
    crew->work->work(crew->work->context, slot_of(crew, piece), scratch);
    pthread_mutex_lock(&crew->lock);
    crew->done[piece % crew->slot_count] = true;
    deliver(crew);
}

static bool should_take(const Crew *crew)
{
    return !crew->taking && !crew->exhausted && crew->taken - crew->delivered < crew->slot_count &&
           crew->taken - crew->started < AHEAD_PER_JOB * (crew->helper_limit + 1);
}

static void *labour(void *context)
{
    Crew *crew = context;
    Arena scratch = {0};
    pthread_mutex_lock(&crew->lock);
    // A thread that is taking may yet hire, so none leaves before it has done.
    while (crew->taking || !(crew->stopped || (crew->exhausted && crew->started == crew->taken))) {
        if (!crew->stopped && should_take(crew))
            take(crew);
        else if (!crew->stopped && crew->started < crew->taken)
            work_on_next(crew, &scratch);
        else
            pthread_cond_wait(&crew->changed, &crew->lock);
    }
    pthread_mutex_unlock(&crew->lock);
    arena_free(&scratch);
    return NULL;
}

// Empty if the system does not say.
static cpu_set_t available_cores(void)
{
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0)
        CPU_ZERO(&cores);
    return cores;
}

void run_ordered_work(const OrderedWork *work, unsigned jobs)
{
    Arena arena = {0};
    cpu_set_t cores = available_cores();
    jobs = jobs ? jobs : (unsigned)MAX(CPU_COUNT(&cores), 1);
    size_t slot_count = jobs > 1 ? jobs * SLOTS_PER_JOB : 1;
    Crew crew = {.work = work,
                 .slots = arena_allocate(&arena, slot_count, work->slot_size),
                 .slot_count = slot_count,
                 .cores = cores,
                 .helpers = ARENA_ARRAY(&arena, pthread_t, jobs),
                 .helper_limit = jobs - 1,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .changed = PTHREAD_COND_INITIALIZER,
                 .done = ARENA_ARRAY(&arena, bool, slot_count)};
    labour(&crew);
    if (crew.helper_count)
        pthread_setaffinity_np(pthread_self(), sizeof cores, &cores);
    for (size_t i = 0; i < crew.helper_count; i++)
        pthread_join(crew.helpers[i], NULL);
    for (size_t piece = 0; piece < MIN(crew.taken, slot_count); piece++)
        work->release(slot_of(&crew, piece));
    arena_free(&arena);
}

// ---- Work that is only a range of indices ----

typedef struct {
    size_t next, count;
    void (*function)(void *context, size_t index);
    void *context;
} Counter;

static bool take_index(void *context, void *slot)
{
    Counter *counter = context;
    *(size_t *)slot = counter->next++;
    return counter->next < counter->count;
}

static void work_on_index(void *context, void *slot, Arena *scratch)
{
    (void)scratch;
    const Counter *counter = context;
    counter->function(counter->context, *(size_t *)slot);
}

static bool go_on(void *context, void *slot)
{
    (void)context, (void)slot;
    return true;
}

static void keep_slot(void *slot)
{
    (void)slot;
}

void for_each_index(size_t count, unsigned jobs, void (*function)(void *context, size_t index),
                    void *context)
{
    Counter counter = {0, count, function, context};
    if (count)
        run_ordered_work(
            &(OrderedWork){&counter, sizeof(size_t), take_index, work_on_index, go_on, keep_slot},
            jobs);
}
