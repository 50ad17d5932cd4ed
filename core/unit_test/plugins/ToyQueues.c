/* Turns the toy's work into commands, which a graph can keep and a trace can record. It also notes flags. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "ToyDevice.h"

enum { most_commands = 16, most_records = 64 };

typedef struct {
  enum { do_copy, do_fill, do_store, do_axpby, do_gemm, do_fft } action;
  WeftAddress to, from;
  size_t bytes, m, n, k;
  uint32_t word;
  int32_t type, is_inverse;
  double alpha, beta;
  WeftMatrix a, b, c;
  WeftFftPlan* plan;
} Command;

struct WeftGraph {
  Command commands[most_commands];
  size_t count;
};

static WeftPlugin plain;
static WeftStream* capturing;
static WeftGraph captured;
static int is_collecting;
static WeftTraceRecord records[most_records];
static size_t record_count;

static int64_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000000 + time.tv_nsec;
}

static WeftStatus run(WeftStream* stream, const Command* c) {
  const WeftArgument arguments[] = {{NULL, sizeof(void*), c->to}, {&c->word, 4, {NULL, 0, NULL}}};
  switch (c->action) {
    case do_copy: return plain.copy(stream, c->to, c->from, c->bytes);
    case do_fill: return plain.fill(stream, c->to, c->word, c->bytes / c->n, c->n);
    case do_store: return plain.modules->launch(stream, NULL, NULL, arguments, 2);
    case do_axpby: return plain.blas->axpby(stream, c->type, c->n, c->alpha, c->from, c->beta, c->to);
    case do_gemm: return plain.blas->gemm(stream, c->type, c->m, c->n, c->k, c->alpha, c->a, c->b, c->beta, c->c);
    default: return plain.fft->execute(stream, c->plan, c->is_inverse, c->to, c->from);
  }
}

static WeftStatus queue(WeftStream* stream, Command command) {
  static const int32_t kinds[] = {WEFT_WORK_COPY,  WEFT_WORK_FILL,  WEFT_WORK_KERNEL,
                                  WEFT_WORK_OTHER, WEFT_WORK_OTHER, WEFT_WORK_OTHER};
  static const char* const names[] = {NULL, NULL, "store", "axpby", "gemm", "fft"};
  if (stream == capturing) {
    if (captured.count == most_commands) return fail("the toy's graph is full");
    captured.commands[captured.count++] = command;
    return WEFT_STATUS_OK;
  }
  const int64_t start = now();
  const WeftStatus status = run(stream, &command);
  if (is_collecting && record_count < most_records)
    records[record_count++] = (WeftTraceRecord){
        kinds[command.action], stream->device, stream, names[command.action], start, now(), command.bytes};
  return status;
}

static WeftStatus copy(WeftStream* stream, WeftAddress to, WeftAddress from, size_t bytes) {
  return queue(stream, (Command){.action = do_copy, .to = to, .from = from, .bytes = bytes});
}

static WeftStatus fill(WeftStream* stream, WeftAddress to, uint32_t word, size_t word_bytes, size_t count) {
  return queue(stream, (Command){.action = do_fill, .to = to, .word = word, .bytes = word_bytes * count, .n = count});
}

static WeftStatus launch(WeftStream* stream, WeftKernel* kernel, const WeftLaunchShape* shape,
                         const WeftArgument* arguments, size_t count) {
  Command command = {.action = do_store, .to = arguments[0].address};
  (void)kernel, (void)shape, (void)count;
  memcpy(&command.word, arguments[1].value, 4);
  return queue(stream, command);
}

static WeftStatus axpby(WeftStream* stream, int32_t type, size_t count, double alpha, WeftAddress x, double beta,
                        WeftAddress y) {
  return queue(
      stream,
      (Command){.action = do_axpby, .type = type, .n = count, .alpha = alpha, .from = x, .beta = beta, .to = y});
}

static WeftStatus gemm(WeftStream* stream, int32_t type, size_t m, size_t n, size_t k, double alpha, WeftMatrix a,
                       WeftMatrix b, double beta, WeftMatrix c) {
  const Command command = {
      .action = do_gemm, .type = type, .m = m, .n = n, .k = k, .alpha = alpha, .a = a, .b = b, .beta = beta, .c = c};
  return queue(stream, command);
}

static WeftStatus execute(WeftStream* stream, WeftFftPlan* plan, int32_t is_inverse, WeftAddress to, WeftAddress from) {
  return queue(stream, (Command){.action = do_fft, .plan = plan, .is_inverse = is_inverse, .to = to, .from = from});
}

/* Graphs. */

static WeftStatus begin_capture(WeftStream* stream) {
  if (capturing != NULL) return fail("the toy is capturing already");
  capturing = stream;
  captured.count = 0;
  return WEFT_STATUS_OK;
}

static WeftStatus end_capture(WeftStream* stream, WeftGraph** graph) {
  if (stream != capturing) return fail("that stream is not capturing");
  capturing = NULL;
  *graph = malloc(sizeof **graph);
  **graph = captured;
  note(" ", "graph");
  return WEFT_STATUS_OK;
}

static WeftStatus launch_graph(WeftStream* stream, WeftGraph* graph) {
  WeftStatus status = WEFT_STATUS_OK;
  note(" ", "launch");
  for (size_t i = 0; i < graph->count && status == WEFT_STATUS_OK; ++i) status = queue(stream, graph->commands[i]);
  return status;
}

static void destroy_graph(WeftGraph* graph) {
  note(" ", "destroy");
  free(graph);
}

static WeftStatus is_capturing(WeftStream* stream, int32_t* answer) {
  *answer = stream == capturing;
  return WEFT_STATUS_OK;
}

/* As with a vendor, a stream that is capturing cannot be asked about. */

static WeftStatus query_stream(WeftStream* stream) {
  return stream == capturing ? fail("a capture was queried") : plain.query_stream(stream);
}

static WeftStatus record_event(WeftStream* stream, int32_t is_timed, WeftEvent** event) {
  return stream == capturing ? fail("a capture was given an event") : plain.record_event(stream, is_timed, event);
}

/* Trace collection. */

static WeftStatus start_collecting(void) {
  is_collecting = 1;
  return WEFT_STATUS_OK;
}

static void stop_collecting(void) {
  is_collecting = 0;
  record_count = 0;
}

/* The newest first. */
static WeftStatus collect(void (*take)(void*, const WeftTraceRecord*), void* data) {
  while (record_count > 0) take(data, &records[--record_count]);
  return WEFT_STATUS_OK;
}

/* Flags. */

static WeftStatus create_stream_with_flags(int32_t device, int32_t priority, uint32_t flags, WeftStream** stream) {
  if (flags & WEFT_STREAM_NON_BLOCKING) note(" ", "non_blocking");
  return plain.create_stream(device, priority, stream);
}

static WeftStatus record_event_with_flags(WeftStream* stream, uint32_t flags, WeftEvent** event) {
  if (flags & WEFT_EVENT_SLEEPS_IN_WAITS) note(" ", "sleeps");
  return record_event(stream, (flags & WEFT_EVENT_TIMED) != 0, event);
}

void add_queues(WeftPlugin* table) {
  static const WeftBlasTable blas = {sizeof blas, axpby, gemm};
  static const WeftGraphTable graphs = {sizeof graphs, begin_capture, end_capture,
                                        launch_graph,  destroy_graph, is_capturing};
  static const WeftTraceCollectionTable collection = {sizeof collection, start_collecting, stop_collecting, collect};
  static WeftModuleTable modules;
  static WeftFftTable fft;
  plain = *table;
  modules = *plain.modules;
  modules.launch = launch;
  fft = *plain.fft;
  fft.execute = execute;

  table->query_stream = query_stream;
  table->record_event = record_event;
  table->copy = copy;
  table->fill = fill;
  table->modules = &modules;
  table->blas = &blas;
  table->create_stream_with_flags = create_stream_with_flags;
  table->record_event_with_flags = record_event_with_flags;
  table->graphs = &graphs;
  table->fft = &fft;
  table->trace_collection = &collection;
}
