// Work that is shared among threads comes out in order.
#include "runtime/base/ordered_work.h"
#include "tests/unit/harness.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

typedef struct {
    size_t length, stop_after;
    size_t taken, delivered, out_of_order;
    pthread_t caller;
    size_t by_helpers;
} Stream;

typedef struct {
    size_t number, square;
    pthread_t worker;
} Piece;

static bool take(void *context, void *slot)
{
    Stream *stream = context;
    ((Piece *)slot)->number = stream->taken++;
    return stream->taken < stream->length;
}

// Some pieces are slow, so that later ones overtake them.
static void work(void *context, void *slot, Arena *scratch)
{
    (void)context, (void)scratch;
    Piece *piece = slot;
    if (piece->number % 37 == 0)
        usleep(1000);
    piece->square = piece->number * piece->number;
    piece->worker = pthread_self();
}

static bool deliver(void *context, void *slot)
{
    Stream *stream = context;
    const Piece *piece = slot;
    stream->out_of_order += piece->square != stream->delivered * stream->delivered;
    stream->by_helpers += !pthread_equal(piece->worker, stream->caller);
    return ++stream->delivered != stream->stop_after;
}

static void release(void *slot)
{
    (void)slot;
}

static Stream run(size_t length, size_t stop_after, unsigned jobs)
{
    Stream stream = {.length = length, .stop_after = stop_after, .caller = pthread_self()};
    run_ordered_work(&(OrderedWork){&stream, sizeof(Piece), take, work, deliver, release}, jobs);
    return stream;
}

TEST(every_piece_is_delivered_in_order)
{
    for (unsigned jobs = 0; jobs <= 8; jobs++) {
        size_t length = 1 + test_random(400);
        Stream stream = run(length, 0, jobs);
        CU_ASSERT_EQUAL(stream.delivered, length);
        CU_ASSERT_EQUAL(stream.out_of_order, 0);
    }
}

TEST(a_stop_ends_an_endless_stream)
{
    for (unsigned jobs = 1; jobs <= 8; jobs++)
        CU_ASSERT_EQUAL(run(SIZE_MAX, 50, jobs).delivered, 50);
}

TEST(the_caller_alone_does_one_piece_or_one_job)
{
    CU_ASSERT_EQUAL(run(1, 0, 8).by_helpers, 0);
    CU_ASSERT_EQUAL(run(100, 0, 1).by_helpers, 0);
}

TEST(the_caller_gets_all_its_cores_back)
{
    cpu_set_t before, after;
    REQUIRE(sched_getaffinity(0, sizeof before, &before) == 0);
    run(100, 0, 2);
    REQUIRE(sched_getaffinity(0, sizeof after, &after) == 0);
    CU_ASSERT(CPU_EQUAL(&before, &after));
}
